// Words the server's messages, which are in Protobuf's JSON. There a zero is left out, and a
// 64-bit number is a string.

import { chip } from "./dom.js";

/** @param {number | string | boolean} [value] */
export const figure = (value) => Number(value ?? 0);
/** @param {v1.Interval} [interval] */
export const ends = (interval) => interval && [figure(interval.low), figure(interval.high)];

/** @type {Intl.NumberFormat[]} */
const numberFormats = [];

// Rounds as the command line does: the exact binary value, and a tie to the even digit.
/** @param {number | string} number */
export function grouped(number, decimals = 0) {
  numberFormats[decimals] ??= new Intl.NumberFormat("en-US", {
    minimumFractionDigits: decimals, maximumFractionDigits: decimals, roundingMode: "halfEven" });
  return numberFormats[decimals].format(/** @type {any} */ (figure(number).toFixed(100)));
}

/** @param {number} value */
export const tenths = (value) => grouped(value, 1);
/** @param {number} share */
export const percent = (share) => `${tenths(100 * share)}%`;
/** @param {number | string} count @param {string} thing */
export const counted = (count, thing, things = `${thing}s`) =>
  `${grouped(count)} ${figure(count) === 1 ? thing : things}`;
/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {unknown[]} parts */
export const dotted = (...parts) => parts.flat().filter(Boolean).join(" \u00b7 ");

/** @param {number} value */
export function signed(value, decimals = 0) {
  const digits = grouped(Math.abs(value), decimals);
  return /[1-9]/.test(digits) ? (value < 0 ? "\u2212" : "+") + digits : digits;
}

/** @param {number} place */
export const ordinal = (place) =>
  place + { one: "st", two: "nd", few: "rd", other: "th", zero: "", many: "" }[
    new Intl.PluralRules("en-US", { type: "ordinal" }).select(place)];

// Names up to `most` things, and counts the rest.
/** @param {string[]} names */
export function listed(names, most = 8) {
  const rest = names.length > most + 1 ? [`${grouped(names.length - most)} others`] : [];
  return new Intl.ListFormat("en-GB").format(rest.length ? [...names.slice(0, most), ...rest] : names);
}

// A to Z, then AA, AB and so on, as in the server's verdicts.
/** @type {(number: number) => string} */
export const lettersOf = (number) =>
  (number < 26 ? "" : lettersOf(Math.floor(number / 26) - 1)) + String.fromCharCode(65 + (number % 26));

/** @param {v1.Score | v1.OutcomeCount} score */
export const outcomeOf = ({ outcome }) => outcome.replace("OUTCOME_", "").toLowerCase();

/** @type {Record<string, string>} */
export const OUTCOME_WORDS = {
  in_progress: "unfinished",
  filled: "filled the board",
  hit_wall: "hit a wall",
  hit_self: "hit itself",
  hit_rival: "hit the rival",
  starved: "starved",
  step_limit: "reached the step limit",
  timeout: "timed out",
  bot_error: "bot failed",
};

/** @param {v1.Score} score */
export const outcomeChip = (score) =>
  chip({ filled: "good", in_progress: "open" }[outcomeOf(score)] ?? "bad", OUTCOME_WORDS[outcomeOf(score)]);

/** @type {Record<string, string>} */
export const DEATH_WORDS = {
  DEATH_CAUSE_HEAD_COLLISION: "lost head to head",
  DEATH_CAUSE_SNAKE_COLLISION: "hit a snake",
  DEATH_CAUSE_SNAKE_SELF_COLLISION: "hit itself",
  DEATH_CAUSE_WALL_COLLISION: "hit a wall",
  DEATH_CAUSE_OUT_OF_HEALTH: "starved",
  DEATH_CAUSE_HAZARD: "died in a hazard",
};

// A built-in bot's "name:key=value,..." as its name and its settings.
/** @param {string} text */
export function splitBotName(text) {
  const [, name, settings] = text.match(/^([^:]*):?(.*)$/s);
  return { name, settings: settings.replace(/(sha256:\w{8})\w+/g, "$1\u2026").split(",") };
}

// The size, and whatever is not the default.
/** @param {v1.Rules} rules */
export function describeRules({ width, height, walls, randomWalls, appleCount, rival, ...rules }) {
  const starveSteps = figure(rules.starveSteps);
  return [
    `${width}x${height}`,
    walls?.length && counted(walls.length, "wall"),
    randomWalls && counted(randomWalls, "random wall"),
    appleCount !== 1 && counted(appleCount, "apple"),
    rival && `rival ${rival.name}`,
    starveSteps !== 10 * width * height && `starving after ${counted(starveSteps, "step")}`,
    rules.maxSteps && `at most ${counted(rules.maxSteps, "step")}`,
    rules.start && "from a given position",
  ].filter(Boolean).join(", ");
}

/** @param {v1.BattleRules} rules */
export const modeOf = ({ mode }) => mode.replace("BATTLE_MODE_", "").toLowerCase();

/** @param {v1.BattleRules} rules */
export function describeBattleRules(rules) {
  const mode = modeOf(rules);
  const hasFood = Boolean(rules.map) || !mode.endsWith("constrictor");
  return [
    rules.map ? `${mode} on ${rules.map}` : mode,
    `${rules.width}x${rules.height}`,
    counted(rules.seats, "seat"),
    hasFood && rules.minimumFood !== 1 && `minimum food ${rules.minimumFood}`,
    hasFood && rules.foodChance !== 15 && `food chance ${rules.foodChance}`,
    rules.hazardDamage !== 14 && `hazard damage ${rules.hazardDamage}`,
    (mode === "royale" || rules.map) && rules.shrinkInterval !== 25 &&
      `${rules.map ? "changing" : "shrinking"} every ${counted(rules.shrinkInterval, "turn")}`,
    rules.maxTurns && `at most ${counted(rules.maxTurns, "turn")}`,
    rules.start && "from a given position",
  ].filter(Boolean).join(", ");
}
