// Sets the $…$ in a box's texts as MathML, which browsers draw by themselves. A notebook's typesetter
// sees an output once, so it cannot serve hints and replies that come later. This is the everyday,
// inline part of TeX; a command that it lacks is shown by its name.

import { element } from "../dom.js";

/** @type {(pairs: string) => Map<string, string>} */
const commandTable = (pairs) =>
  new Map(pairs.split(/\s+/).map((pair) => /** @type {[string, string]} */ (pair.split(":"))));

const texLetters =
  commandTable(`alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ iota:ι kappa:κ
  lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ
  Pi:Π Sigma:Σ Phi:Φ Psi:Ψ Omega:Ω infty:∞ ell:ℓ emptyset:∅ varnothing:∅ partial:∂ ldots:… dots:… cdots:⋯ prime:′`);
const texSigns =
  commandTable(`le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ lt:< gt:> approx:≈ equiv:≡ sim:∼ in:∈ notin:∉ mid:∣ nmid:∤
  subset:⊂ subseteq:⊆ to:→ rightarrow:→ longrightarrow:⟶ leftarrow:← mapsto:↦ Rightarrow:⇒ implies:⟹ iff:⟺
  Leftrightarrow:⇔ pm:± mp:∓ times:× cdot:⋅ div:÷ ast:∗ circ:∘ oplus:⊕ cup:∪ cap:∩ setminus:∖ land:∧ wedge:∧ lor:∨ vee:∨
  neg:¬ forall:∀ exists:∃ sum:∑ prod:∏ int:∫ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ langle:⟨ rangle:⟩ lvert:| rvert:| vert:|`);
const texSpaces = commandTable(",:0.17em ;:0.28em quad:1em qquad:2em !:0");
const numberSets = commandTable("N:ℕ Z:ℤ Q:ℚ R:ℝ C:ℂ");
const [openings, closings] = ["([{⌊⌈⟨", ")]}⌋⌉⟩"];

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 * @param {Record<string, string>} attributes
 */
function mathml(tag, children = [], attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * The MathML for a formula, as the list of its outermost parts.
 * @param {string} tex
 */
function texParts(tex) {
  const tokens = tex.match(/\\(?:text[a-z]*|mathrm|operatorname)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|\S/gsu) ?? [
    "",
  ];
  let at = 0;
  const tight = { lspace: "0", rspace: "0" };

  /** @type {(token?: string) => string} */
  const signOfToken = (token = "") => (token[0] === "\\" ? (texSigns.get(token.slice(1)) ?? token.slice(1)) : token);
  /** @type {(sign: string) => Element} */
  const fence = (sign) => mathml("mo", [sign === "." ? "" : sign], { stretchy: "true", symmetric: "true", ...tight });

  /** @type {(end: string) => Element[]} */
  const row = (end) => {
    /** @type {Element[]} */
    const parts = [];
    while (at < tokens.length && tokens[at] !== end) {
      const before = parts.at(-1);
      const base = /^[_^]$/.test(tokens[at]) ? mathml("mrow") : item();
      // A sign with nothing on its left belongs to the number after it.
      const leads = !before || (before.tagName === "mo" && !/[)\]}⌋⌉⟩|!′]/.test(before.textContent ?? ""));
      if (leads && /^[−+±]$/.test(base.textContent ?? "")) base.setAttribute("form", "prefix");
      /** @type {Record<string, Element>} */
      const scripts = {};
      while (/^[_^]$/.test(tokens[at] ?? "")) scripts[tokens[at++]] = argument();
      const tag = scripts._ ? (scripts["^"] ? "msubsup" : "msub") : scripts["^"] && "msup";
      parts.push(tag ? mathml(tag, [base, scripts._, scripts["^"]].filter(Boolean)) : base);
      // The name of a function stands a little apart from what it applies to.
      if (
        base.tagName === "mi" &&
        /^[a-z]{2}/i.test(base.textContent ?? "") &&
        !/^(\(|\\left|\\big)/.test(tokens[at] ?? "(")
      )
        parts.push(mathml("mspace", [], { width: "0.17em" }));
    }
    at++;
    return parts;
  };

  const argument = () => {
    // In \frac12 and x^23 an argument is one digit.
    if (/^\d./.test(tokens[at] ?? "")) tokens.splice(at, 1, tokens[at][0], tokens[at].slice(1));
    return item();
  };

  /** @returns {Element} */
  const item = () => {
    const token = tokens[at++] ?? "";
    if (token === "{") return mathml("mrow", row("}"));
    if (/^\d/.test(token)) return mathml("mn", [token]);
    if (/^\p{L}/u.test(token)) return mathml("mi", [token]);
    const [, command = "", content] = /^\\([a-zA-Z]+|.)\s*(?:\{(.*)\})?$/s.exec(token) ?? [];
    if (content !== undefined && command.startsWith("text"))
      return mathml("mtext", [content.replaceAll(" ", "\u00a0")]);
    if (content !== undefined) return mathml("mi", [content], { mathvariant: "normal" });
    if (/^([bB]igg?[lr]?|displaystyle|limits)$/.test(command)) return item();
    if (texLetters.has(command)) return mathml("mi", [texLetters.get(command) ?? ""]);
    if (texSpaces.has(command) || command === " " || token === "~")
      return mathml("mspace", [], { width: texSpaces.get(command) ?? "0.3em" });
    switch (command) {
      case "frac":
      case "dfrac":
      case "tfrac":
        return mathml("mfrac", [argument(), argument()]);
      case "binom":
        return mathml("mrow", [
          fence("("),
          mathml("mfrac", [argument(), argument()], { linethickness: "0" }),
          fence(")"),
        ]);
      case "sqrt":
        if (tokens[at] !== "[") return mathml("msqrt", [argument()]);
        at++;
        return mathml("mroot", [mathml("mrow", row("]")), argument()].reverse());
      case "left":
        return mathml("mrow", [fence(signOfToken(tokens[at++])), ...row("\\right"), fence(signOfToken(tokens[at++]))]);
      case "bar":
      case "overline":
      case "hat":
        return mathml("mover", [argument(), mathml("mo", [command === "hat" ? "^" : "‾"])], { accent: "true" });
      case "mathbf":
      case "boldsymbol":
        return mathml("mrow", [argument()], { class: "takeaway-bold" });
      case "mathbb": {
        const letter = argument().textContent ?? "";
        return mathml("mi", [numberSets.get(letter) ?? letter]);
      }
      case "mod":
      case "bmod":
        return mathml("mo", ["mod"]);
      case "pmod":
        return mathml("mrow", [mathml("mtext", ["\u00a0(mod\u00a0"]), argument(), mathml("mtext", [")"])]);
      case "not":
        return mathml("mo", [(signOfToken(tokens[at++]) + "\u0338").normalize()]);
    }
    if (command.length > 1 && !texSigns.has(command)) return mathml("mi", [command]);
    const sign = { "-": "−", "'": "′", "*": "∗", "·": "⋅" }[token] ?? signOfToken(token);
    return mathml("mo", [sign], { stretchy: "false", ...((openings + closings + "|/′.").includes(sign) && tight) });
  };
  return row("");
}

/**
 * Sets a formula. It comes in pieces, so that a narrow screen can break it after a relation or a sign.
 * @param {string} tex
 */
export function formula(tex, large = false) {
  /** @type {Element[][]} */
  const pieces = [[]];
  let depth = 0;
  for (const part of texParts(tex)) {
    const base = /^msu[bp]/.test(part.tagName) ? part.firstElementChild : part;
    const sign = (base?.tagName === "mo" && base.textContent) || " ";
    depth += Number(openings.includes(sign)) - Number(closings.includes(sign));
    pieces[pieces.length - 1].push(part);
    const breaks =
      part.tagName === "mtext" || (depth <= 0 && /[=<>≤≥≠≈≡+−,⇒⟹⟺]/.test(sign) && !part.hasAttribute("form"));
    if (!breaks) continue;
    if (part.tagName === "mo") part.setAttribute("form", "infix");
    pieces.push([]);
  }
  const set = pieces
    .filter((piece) => piece.length)
    .map((piece) => mathml("math", piece, { displaystyle: String(large) }));
  return element("span", "formula", set);
}

/**
 * An author's text with its formulas set. As in Pandoc, a dollar sign with a space on its inner side,
 * or a closing one before a digit, is only a dollar sign, and so is \$.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function typeset(text) {
  return text.split(/(?<!\\)(\$\$[^$]+\$\$|\$(?!\s)[^$]+(?<![\s\\])\$(?!\d)[.,;:?]?)/).map((piece, i) => {
    if (i % 2 === 0) return piece.replaceAll("\\$", "$");
    const set = formula(piece.slice(0, piece.lastIndexOf("$")).replaceAll("$", ""));
    // Punctuation stays on the line of the formula's end.
    const last = set.lastElementChild;
    const mark = piece.slice(piece.lastIndexOf("$") + 1);
    if (mark) set.append(element("span", "unbroken", last ? [last, mark] : [mark]));
    return set;
  });
}
