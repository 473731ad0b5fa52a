import assert from "node:assert/strict";
import { test } from "node:test";
import { closingMargin, endsInSelector, marginAfter, pieces, shifted } from "./gotext.js";

test("the pieces are the whole text, and words in names, strings and comments have no colour of their own", () => {
  const source = '%%\nformat := f(x2, 1.5) // if\ns := "a \\" for" + `\n%raw\n`\nreturn n % é /* open';
  assert.equal(pieces(source).map(({ text }) => text).join(""), source);
  assert.deepEqual(
    pieces(source).flatMap(({ text, kind }) => (kind ? `${kind} ${text}` : [])),
    ["command %%", "function f", "number 1.5", "comment // if", 'string "a \\" for"', "string `\n%raw\n`", "keyword return", "comment /* open"],
  );
});

// The margins are gofmt's.
test("a new line is indented", () => {
  for (const [before, margin] of [
    ["x := 1", ""],
    ["func f() {\n\tif a {", "\t\t"],
    ["\tif a { // why  ", "\t\t"],
    ["\tcase 1:", "\t\t"],
    ["import (", "\t"],
    ['\tx := "{"', "\t"],
    ["\t// as follows:", "\t"],
    ["    x++", "    "],
  ]) assert.equal(marginAfter(before), margin, before);
});

test("a closing bracket stands under the line that opened it", () => {
  for (const [before, margin] of [
    ["func f() {\n\tif a {\n\t\tb()\n", "\t"],
    ["func f() {\n\tif a {\n\t} else {\n\t}\n", ""],
    ["func f() {\n\tg(func() {\n\t\tx := '}' // }\n\t\ty := \"{\"\n", "\t"],
    ["}}}\n", ""],
  ]) assert.equal(closingMargin(before), margin, before);
});

test("names are offered after a name's dot only", () => {
  assert.deepEqual(["x := fmt.", "p2.", "1.", '"The end.', "// The end.", "f()."].map(endsInSelector), [true, true, false, false, false, false]);
});

test("lines are shifted", () => {
  assert.equal(shifted("a\n\n\tb", false), "\ta\n\n\t\tb");
  assert.equal(shifted("a\n\t\tb\n      c", true), "a\n\tb\n  c");
});
