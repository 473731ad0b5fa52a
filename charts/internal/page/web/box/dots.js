// Reads 1 + 1/2 + … + 1/x as a sum. The term after the dots must be the one before them with other
// numbers in it, and those must all move on together, as in (E(1) − E(0)) + … + (E(x) − E(x − 1)).

/** @typedef {[sign: string, term: Term]} Summand */

const unclearDots = () =>
  new Unreadable("The pattern of the dots is not clear. Write the sum like this: sum(k = 1..10, 1/k).");

/**
 * Writes a term as a whole number plus whole multiples of variables, if it is that.
 * @param {Term} part
 * @returns {{constant: number, moving: string} | undefined} with the multiples as text
 */
function linearForm(part) {
  const [left, right] = part.args.map(linearForm);
  const whole = part.value && integerOf(part.value);
  if (whole !== undefined) return whole < 1e9 ? { constant: Number(whole), moving: "" } : undefined;
  if (part.op === "variable") return { constant: 0, moving: part.name ?? "" };
  if (!left || !right) return;
  if (part.op === "*" && !left.moving && !right.constant) return { constant: 0, moving: `${left.constant}(${right.moving})` };
  if (part.op !== "+" && part.op !== "-") return;
  const constant = part.op === "+" ? left.constant + right.constant : left.constant - right.constant;
  return { constant, moving: left.moving + (right.moving && part.op + right.moving) };
}

/**
 * Where an early term has a number in place of a part of the last one: the pairs of those, or nothing
 * if the two differ in another way.
 * @param {Term} early
 * @param {Term} last
 * @returns {[number, Term][] | undefined}
 */
function differences(early, last) {
  if (spell(early) === spell(last)) return [];
  const number = early.op === "number" && linearForm(early);
  if (number && linearForm(last)) return [[number.constant, last]];
  // 1 + 1/2 + … starts with 1/1, and 1 + 2² + … with 1².
  if (number && number.constant === 1 && last.op === "/") return differences(term("/", early, early), last);
  if (number && number.constant === 1 && last.op === "^") return differences(term("^", early, last.args[1]), last);
  if (early.op !== last.op || early.name !== last.name || early.args.length !== last.args.length) return;
  const all = early.args.map((arg, i) => differences(arg, last.args[i]));
  return all.every((found) => found !== undefined) ? all.flat() : undefined;
}

/**
 * Replaces the summands that start the pattern by a sum that runs on to the last term.
 * @param {Summand[]} summands
 * @param {Term} last
 * @param {Token[]} tokens whose names the index must avoid
 * @returns {Summand[]}
 */
function fillDots(summands, last, tokens) {
  /** @type {(summand?: Summand) => [number, Term][]} */
  const match = (summand) => (summand?.[0] === "+" && differences(summand[1], last)) || [];
  const pattern = match(summands.at(-1));
  const name = [..."kjimnpq"].find((letter) => !tokens.some((token) => token.text === letter));
  if (!pattern.length || !name) throw unclearDots();
  const [[lead, end]] = pattern;
  const distances = pattern.map(([number, part]) => `${linearForm(part)?.moving} ${(linearForm(part)?.constant ?? 0) - number}`);
  if (new Set(distances).size > 1) throw unclearDots();

  // The terms before belong to the sum as long as they go back in equal steps.
  let [first, step, count] = [lead, 0, 1];
  for (; count < summands.length; count++) {
    const earlier = match(summands.at(-1 - count));
    if (earlier.length !== pattern.length || earlier.some(([, part], i) => part !== pattern[i][1])) {
      // In 1 − 1/2 + 1/3 + … the signs are part of the pattern.
      if (summands.at(-1 - count)?.[0] === "-") throw unclearDots();
      break;
    }
    const gap = first - earlier[0][0];
    if (gap <= 0) break;
    if ((step && gap !== step) || earlier.some(([number], i) => pattern[i][0] - number !== lead - earlier[0][0])) throw unclearDots();
    [first, step] = [first - gap, gap];
  }

  const index = variableTerm(name);
  /** @type {(part: Term) => Term} */
  const general = (part) => {
    const found = pattern.find(([, moving]) => moving === part);
    if (!found) return { ...part, args: part.args.map(general) };
    const offset = found[0] - lead;
    return offset ? term(offset > 0 ? "+" : "-", index, numberTerm(Math.abs(offset))) : index;
  };
  const only = step > 1 ? [term("≡", index, numberTerm(first), numberTerm(step))] : [];
  return [...summands.slice(0, -count), ["+", { op: "sum", name, args: [numberTerm(first), end, general(last), ...only] }]];
}
