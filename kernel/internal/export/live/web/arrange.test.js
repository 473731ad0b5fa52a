import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "./arrange.js";

const given = [
  { key: "intro", editable: true },
  { key: "ask1", exercise: "one" },
  { key: "blank1", exercise: "one", editable: true },
  { key: "ask2", exercise: "two" },
];

/** Lists the keys in order, each added cell's with its exercise, and a stray's with a question mark. */
const arranged = (edits) =>
  arrange(given, new Map(Object.entries(edits)))
    .map(({ key, added, exercise = "", stray }) => (added ? `${key}(${exercise}${stray ? "?" : ""})` : key))
    .join(" ");

test("a chain of added cells keeps its order, whatever the store's, and takes the exercise above", () => {
  const edits = { a: { after: "b" }, b: { after: "c" }, c: { after: "ask1" }, intro: {} };
  assert.equal(arranged(edits), "intro ask1 c(one) b(one) a(one) blank1 ask2");
});

test("cells whose place is gone stay under their exercise, in order", () => {
  const edits = { a: { after: "gone", exercise: "one", order: 7 }, changed: { exercise: "one", order: 3 } };
  assert.equal(arranged(edits), "intro ask1 blank1 changed(one) a(one) ask2");
});

test("a cell does not follow the one above it into another exercise", () => {
  assert.equal(arranged({ a: { after: "ask2", exercise: "one" } }), "intro ask1 blank1 a(one) ask2");
});

test("cells of an exercise that is gone join no other", () => {
  const edits = { a: { after: "gone", exercise: "old" }, b: { after: "a", exercise: "old" }, edited: {} };
  assert.equal(arranged(edits), "intro ask1 blank1 ask2 a(old?) b(old?) edited(?)");
});

test("nothing is lost when two tabs add at one place, or the store goes round in a circle", () => {
  assert.equal(arranged({ a: { after: "intro" }, b: { after: "intro" } }), "intro b() a() ask1 blank1 ask2");
  assert.equal(arranged({ a: { after: "b" }, b: { after: "a" } }), "intro ask1 blank1 ask2 b(?) a(?)");
});

test("the edit of a cell that is now hidden becomes a cell", () => {
  assert.equal(arranged({ ask1: { exercise: "one" } }), "intro ask1 blank1 ask1(one) ask2");
});
