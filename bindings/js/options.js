// Checks callers' options. JSON would turn NaN into "no limit", and a misspelt limit would be lost.

/** @typedef {[description: string, isValid: (value: unknown) => boolean]} Rule */

/** The most that fits the engine's messages, which count milliseconds in 32 bits. */
const MAX_SECONDS = 4_000_000;

/** @type {(least: number, most: number) => Rule} */
const wholeNumber = (least, most) => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
];

/** @type {Rule} */
const SECONDS = [
  `a number from 0 to ${MAX_SECONDS}`,
  (value) => typeof value === "number" && value >= 0 && value <= MAX_SECONDS,
];

/** @satisfies {Record<string, Rule>} */
const RULES = {
  allMoves: ["true or false", (value) => typeof value === "boolean"],
  depth: wholeNumber(1, 60),
  increment: SECONDS,
  level: wholeNumber(1, 60),
  onProgress: ["a function", (value) => typeof value === "function"],
  seconds: SECONDS,
  secondsLeft: SECONDS,
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
  skill: wholeNumber(1, 10),
};

/**
 * Throws unless every option is one of `names`, and is valid or undefined.
 * @param {object} options
 * @param {(keyof typeof RULES)[]} names
 */
export function checkOptions(options, names) {
  if (typeof options !== "object") throw new TypeError("the options must be an object");
  for (const [key, value] of Object.entries(options)) {
    const name = names.find((name) => name === key);
    if (!name) throw new TypeError(`"${key}" is not one of the options: ${names.join(", ")}`);
    const [description, isValid] = RULES[name];
    if (value !== undefined && !isValid(value)) {
      throw new TypeError(`${name} must be ${description}, not ${value}`);
    }
  }
}
