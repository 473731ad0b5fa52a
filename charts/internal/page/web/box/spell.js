// Writes a tree out again, to show how a text was read: as plain text that reads back the same, or as TeX.

import { spend } from "./exact.js";
import { isCondition, relations } from "./tree.js";

/** How tightly each operation binds. Calls, names and numbers bind tightest. @type {Record<string, number>} */
const tightness = {
  or: 0,
  and: 1,
  not: 2,
  mod: 4,
  xor: 4,
  "+": 5,
  "-": 5,
  neg: 6,
  "*": 7,
  "/": 7,
  "^": 8,
  factorial: 9,
};

/** @param {Term} part */
const tightnessOf = (part) => tightness[part.op] ?? (isCondition(part) ? 3 : 10);

/** The words after "is". @type {Record<string, string>} */
const propertyWords = {
  odd: "odd",
  even: "even",
  prime: "prime",
  square: "a square",
  whole: "whole",
  power: "a power of ",
};

/**
 * @param {Term} whole
 * @returns {string}
 */
export function spell(whole, tex = false) {
  spend(4);
  const { op, args, name = "" } = whole;
  /** @type {(text: string) => string} */
  const words = (text) => (tex ? `\\text{${text}}` : text);
  /** @type {(text: string) => string} */
  const named = (text) => (tex && text.length > 1 && !/^[\d.]/.test(text) ? `\\operatorname{${text}}` : text);
  /** @type {(text: string, open?: string, close?: string) => string} */
  const fenced = (text, open = "(", close = ")") =>
    tex && /\\(frac|sum|prod|binom)/.test(text) ? `\\left${open}${text}\\right${close}` : open + text + close;
  /** The i-th part, in brackets if it binds less tightly than least. @type {(i: number, least?: number) => string} */
  const part = (i, least = 0) => {
    const inner = args[i].op;
    const binds = tex && inner === "/" ? 7.5 : tex && (inner === "sum" || inner === "prod") ? 5 : tightnessOf(args[i]);
    return binds < least ? fenced(spell(args[i], tex)) : spell(args[i], tex);
  };
  switch (op) {
    case "number":
    case "variable":
    case "constant":
      return named(name);
    case "true":
    case "false":
      return words(op);
    case "or":
    case "and":
      // Brackets show which of the two was taken first.
      return args.map((arg, i) => part(i, arg.op === op ? 0 : 2)).join(words(` ${op} `));
    case "not":
      return words("not ") + fenced(part(0));
    case "≡":
      return `${part(0, 5)} ≡ ${part(1, 5)}${words(" ")}${fenced(words("mod ") + part(2))}`;
    case "divides":
      return part(0, 5) + words(" divides ") + part(1, 5);
    case "mod":
    case "xor":
      return part(0, 7) + words(` ${op} `) + part(1, 8);
    case "&":
      return fenced(part(0, 7) + words(" & ") + part(1, 8));
    case "+":
    case "-":
      return `${part(0, 5)} ${op === "+" ? "+" : "−"} ${part(1, tex && args[1].op === "sum" ? 0 : 7)}`;
    case "neg":
      return "−" + part(0, args[0].op === "*" || args[0].op === "/" ? 7 : 8);
    case "*": {
      const [left, right] = [part(0, !tex && args[0].op === "/" ? 8 : 6), part(1, 7.5)];
      const plain = tex
        ? !/^([\d.]|\\frac)/.test(right)
        : args[0].op === "number" && args[1].op === "variable" && right !== "e";
      return left + (!plain ? "·" : tex ? " " : "") + right;
    }
    case "/":
      return tex ? `\\frac{${part(0)}}{${part(1)}}` : `${part(0, args[0].op === "/" ? 8 : 6)}/${part(1, 8)}`;
    case "^":
      return tex ? `{${part(0, 10)}}^{${part(1)}}` : `${part(0, 10)}^${part(1, 10)}`;
    case "factorial":
      return part(0, 10) + "!";
    case "root":
      return `${tex ? "\\" : ""}sqrt[${part(1)}]{${part(0)}}`;
    case "log":
      return (tex ? `\\log_{${part(1)}}` : `log_${args[1].args.length ? fenced(part(1)) : part(1)}`) + fenced(part(0));
    case "floor":
      return fenced(part(0), "⌊", "⌋");
    case "ceil":
      return fenced(part(0), "⌈", "⌉");
    case "sum":
    case "prod": {
      const only = args.length > 3 ? `, ${part(3)}` : "";
      return tex
        ? `\\${op}_{${name}=${part(0)}${only}}^{${part(1)}}${part(2, 7)}`
        : `${op}(${name} = ${part(0)}..${part(1)}${only}, ${part(2)})`;
    }
  }
  if (relations.includes(op)) return `${part(0, 4)} ${op} ${part(1, args[0].op === "mod" ? 4 : 5)}`;
  if (op in propertyWords) return part(0, 4) + words(" is " + propertyWords[op]) + (args.length > 1 ? part(1, 5) : "");
  if (tex && op === "sqrt") return `\\sqrt{${part(0)}}`;
  if (tex && op === "binom") return `\\binom{${part(0)}}{${part(1)}}`;
  if (tex && op === "abs") return fenced(part(0), "|", "|");
  return named(name || op) + fenced(args.map((_, i) => part(i)).join(", "));
}
