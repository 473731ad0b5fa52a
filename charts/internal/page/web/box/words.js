// Turns the English that people put in an answer into the few words that the grammar knows. A phrase is
// rewritten only where it can mean one thing. What is left is an unknown name, and the text is not read.

import { writerMay } from "./doubts.js";

const numberWords = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

/** What variables count, or stand for. */
const thing = "(?:pile|heap|row|number|integer|value|position|game|one)";
const property = "(?:odd|even|prime|perfect|square|whole|integer|(?:a )?(?:multiple|power)|divisible)";

/** @type {(text: string, pattern: string, to: string | ((...parts: string[]) => string)) => string} */
const rewrite = (text, pattern, to) => text.replace(new RegExp(pattern, "giu"), /** @type {string} */ (to));

/**
 * Takes "n is lost exactly when" or "the lost piles are" off a rule.
 * @param {string} text
 * @param {Vocabulary} vocabulary
 * @returns {{claim: string, denied: boolean}} denied if the text tells when the question's outcome does not hold
 */
export function withoutOutcome(text, { variables, words = [] }) {
  const when = "(?:exactly |only |precisely )?(?:when(?:ever)?|iff|if(?: and only if)?) ";
  const subject = `(?:(?:the|a|it|of|two|sum|coins|${variables.join("|")}|${thing}s?|(?:≥|>=?|geq?) ?[01])\\b[ ,)]*|\\()+`;
  const forms = [
    `^(?:${subject}is )?(?:a )?(\\p{L}+)(?: ${thing})? ${when}`,
    `^(?:the )?(\\p{L}+) ${thing}s (?:are |(?=leave ))`,
    ` are (\\p{L}+)$`,
  ];
  for (const form of forms) {
    const [phrase, word = ""] = new RegExp(form, "iu").exec(text) ?? [];
    const outcome = word
      .toLowerCase()
      .replace(/^win(ning)?$/, "won")
      .replace(/^los(s|ing)$/, "lost");
    const at = words.findIndex((one) => one.toLowerCase() === outcome);
    if (phrase && at >= 0) return { claim: text.replace(phrase, ""), denied: at === 1 };
  }
  return { claim: rewrite(text, "^" + when, ""), denied: false };
}

/**
 * Names the variables that "both", "they" and "the smaller pile" stand for.
 * @param {string} text
 * @param {string[]} variables two of them
 */
function ofTwo(text, [a, b]) {
  const opens = "(?<=^|\\(|\\b(?:and|or|but) |(?<!are )\\bnot )";
  text = rewrite(
    text,
    `${opens}(?:they|(?:(?:both |the |their )+(?:two )?)?${thing}s|both of them)\\b`,
    `${a} and ${b}`,
  );
  text = rewrite(text, `${opens}both(?= are| ${property})`, `${a} and ${b}`);
  text = rewrite(text, `${opens}both `, "");
  // "a and b are different and odd" goes on about both.
  const ofBoth = "parit(?:y|ies)|equal|the same|different|distinct|coprime|relatively prime|differ by \\w+";
  const goesOn = `(?:are )?(?:not )?(?:${property}|(?:greater|larger|bigger|more|less|smaller) than|at (?:least|most)|[<>≤≥])`;
  text = rewrite(text, `(?<=(?:${ofBoth}) (?:and|but) )(?=${goesOn})`, `${a} and ${b} `);
  const pair = `${opens}(?:(?:${a}(?: and|,) ${b}|${b}(?: and|,) ${a}) (?:are |have )?(not )?)?`;
  for (const [words, claim] of [
    ["(?:the )?same parity", `${a} + ${b} is even`],
    ["(?:different|opposite) parit(?:y|ies)", `${a} + ${b} is odd`],
    ["equal|the same", `${a} = ${b}`],
    ["unequal|different|distinct", `${a} ≠ ${b}`],
    ["coprime|relatively prime", `gcd(${a}, ${b}) = 1`],
  ])
    text = rewrite(text, `${pair}(?:${words})(?=$|\\)| and | or | but )`, (_, not = "") => `(${not}${claim})`);
  text = rewrite(text, `${opens}${a} and ${b} differ by `, `abs(${a} - ${b}) = `);
  for (const [words, value] of [
    ["smaller|smallest|lesser|minimum|min", `min(${a}, ${b})`],
    ["larger|largest|bigger|greater|maximum|max", `max(${a}, ${b})`],
    ["sum|total", `(${a} + ${b})`],
    ["product", `(${a} * ${b})`],
    ["difference", `abs(${a} - ${b})`],
  ]) {
    const phrase = `(?:${words})(?: ${thing})?(?: of them| of the two| of ${a} and ${b})?`;
    text = rewrite(text, `${opens}(?:the |their )?${phrase}(?= (?:is|mod|odd|even|[=≠%]))|\\bthe ${phrase}$`, value);
  }
  return text;
}

/**
 * Puts in the brackets that speech leaves out, as in "n + 1 over 2" and "2 to the n − 1", if the writer may mean them.
 * @param {string} text
 */
function withSpokenBrackets(text) {
  const sum = "[^=<>≤≥≠]+?(?:[-+]|plus|minus)[^=<>≤≥≠]+";
  /** @type {(habit: string) => (words: string) => string} */
  const bracket = (habit) => (words) => (writerMay(habit) ? `(${words})` : words);
  const above = rewrite(text, `(?<=^|[=<>≤≥≠])${sum}(?= (?:over|divided by) )`, bracket("speak a sum before over"));
  const follows = `(?<= (?:over|divided by|to the(?! power)|to the power(?! of)|to the power of) )${sum}`;
  return rewrite(above, follows, bracket(above === text ? "speak a sum after it" : "speak a sum after it too"));
}

/**
 * @param {string} text from plainMaths
 * @param {Vocabulary} vocabulary
 */
export function plainWords(text, { variables, rule }) {
  if (/ (over|divided by|to the) /i.test(text)) text = withSpokenBrackets(text);
  text = text.replace(/\b(is|are|does)n'?t\b/gi, "$1 not").replace(/\b(it|they)'(s|re)\b/gi, "$1 is");
  if (rule && variables.length === 2) text = ofTwo(text, variables);
  if (rule && variables.length === 1) text = rewrite(text, `\\b(?:it|the ${thing})(?= is )`, variables[0]);
  if (!rule)
    text = text.replace(/^([^=]+?),? rounded down$/i, "floor($1)").replace(/^([^=]+?),? rounded up$/i, "ceil($1)");
  // "the remainder of n on division by 3", and "n leaves the remainder 0 or 2 on division by 7"
  const division = " (?:on division|when (?:it is )?divided) by ";
  text = rewrite(
    text,
    `(?:the )?remainder (?:of (\\w+)${division}|when (\\w+) is divided by )(\\w+)$`,
    "($1$2 mod $3)",
  );
  if (rule)
    text = rewrite(
      text,
      `(?:(?:leaves?|has) )?(?:the |a )?remainder (?:of )?([\\d, or]+)${division}(\\w+)`,
      "is $1 (mod $2)",
    );
  text = rewrite(text, `\\b(${numberWords.join("|")})\\b(?<!one(?= is| of))`, (word) =>
    String(numberWords.indexOf(word.toLowerCase())),
  );
  return rewrite(text, `(?<=\\b(?:odd|even|prime|square|whole)) ${thing}s?\\b`, "")
    .replace(
      /(?<=^|\b(?:is|are|not) )an? (?=odd|even|prime|perfect|square\b(?! root)|whole|integer|factor of|divisor)/gi,
      (article, at) => (at === 0 && variables.includes(article.trim()) ? article : ""),
    )
    .replace(/(?<![!<>])==? ?(odd|even|prime)\b(?!\()/gi, " is $1")
    .replace(/\b(smaller|larger) of\b/gi, (_, word) => (/^s/i.test(word) ? "min of" : "max of"))
    .replace(/\b(min|max|minimum|maximum|gcd|lcm) of (\w+) and (\w+)/gi, "$1($2, $3)")
    .replace(/\b(?:raised )?to the(?: power(?: of)?)?\b/gi, "^")
    .replace(/ squared\b/gi, "^(2)")
    .replace(/ cubed\b/gi, "^(3)")
    .replace(/\bsquare root\b/gi, "sqrt")
    .replace(/\bcube root\b/gi, "cbrt")
    .replace(/\blog base\b/gi, "log_")
    .replace(/\btwice\b/gi, "2 *")
    .replace(/\bhalf of\b/gi, "(1/2) *")
    .replace(/^(all|every|any) |\bdoes (?=not )|\b(either|the) /gi, "")
    .replace(/ +/g, " ")
    .trim();
}

const units = /^(coin|stone|pile|heap|move|turn|step|position|pair|game|point|way|time|digit|square)s?$/;
/** Plurals that change the number before them. */
const amounts = /^(ten|dozen|hundred|thousand|[mbtr]+illion|half|halve|third|quarter|\w*th|percent|les|plu|minu)s?$/;

/**
 * Takes the noun off "162 coins", if it is a usual one or the question has it in the plural.
 * @param {string} text
 * @param {string} question
 */
export function withoutUnit(text, question) {
  return text.replace(/ (\p{L}{3,})\.?$/u, (whole, /** @type {string} */ word) => {
    const noun = word.toLowerCase();
    const asked = question
      .toLowerCase()
      .split(/\P{L}+/u)
      .includes(noun.replace(/s?$/, "s"));
    return units.test(noun) || (asked && !amounts.test(noun)) ? "" : whole;
  });
}
