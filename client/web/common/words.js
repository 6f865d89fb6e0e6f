// Words the server's messages, which are in Protobuf's JSON. There a zero is left out, and a
// 64-bit number is a string.

const figure = (value) => Number(value ?? 0);
const ends = (interval) => interval && [figure(interval.low), figure(interval.high)];

const numberFormats = [];

// Rounds as the command line does: the exact binary value, and a tie to the even digit.
function grouped(number, decimals = 0) {
  numberFormats[decimals] ??= new Intl.NumberFormat("en-US", {
    minimumFractionDigits: decimals, maximumFractionDigits: decimals, roundingMode: "halfEven" });
  return numberFormats[decimals].format(number.toFixed(100));
}

const tenths = (value) => grouped(value, 1);
const percent = (share) => `${tenths(100 * share)}%`;
const counted = (count, thing, things = `${thing}s`) =>
  `${grouped(count)} ${count === 1 ? thing : things}`;
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const dotted = (...parts) => parts.flat().filter(Boolean).join(" \u00b7 ");

function signed(value, decimals = 0) {
  const digits = grouped(Math.abs(value), decimals);
  return /[1-9]/.test(digits) ? (value < 0 ? "\u2212" : "+") + digits : digits;
}

const ordinal = (place) =>
  place + ({ one: "st", two: "nd", few: "rd" }[
    new Intl.PluralRules("en-US", { type: "ordinal" }).select(place)] ?? "th");

// Names up to `most` things, and counts the rest.
function listed(names, most = 8) {
  const rest = names.length > most + 1 ? [`${grouped(names.length - most)} others`] : [];
  return new Intl.ListFormat("en-GB").format(rest.length ? [...names.slice(0, most), ...rest] : names);
}

// A to Z, then AA, AB and so on, as in the server's verdicts.
const lettersOf = (number) =>
  (number < 26 ? "" : lettersOf(Math.floor(number / 26) - 1)) + String.fromCharCode(65 + (number % 26));

const outcomeOf = ({ outcome }) => outcome.replace("OUTCOME_", "").toLowerCase();

const OUTCOME_WORDS = {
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

const outcomeChip = (outcome) =>
  chip({ filled: "good", in_progress: "open" }[outcome] ?? "bad", OUTCOME_WORDS[outcome]);

const DEATH_WORDS = {
  DEATH_CAUSE_HEAD_COLLISION: "lost head to head",
  DEATH_CAUSE_SNAKE_COLLISION: "hit a snake",
  DEATH_CAUSE_SNAKE_SELF_COLLISION: "hit itself",
  DEATH_CAUSE_WALL_COLLISION: "hit a wall",
  DEATH_CAUSE_OUT_OF_HEALTH: "starved",
  DEATH_CAUSE_HAZARD: "died in a hazard",
};

// A built-in bot's "name:key=value,..." as its name and its settings.
function splitBotName(text) {
  const [, name, settings] = text.match(/^([^:]*):?(.*)$/s);
  const shortHash = (setting) => setting.replace(/(sha256:\w{8})\w+/, "$1\u2026");
  return { name, settings: settings ? settings.split(",").map(shortHash) : [] };
}

// The size, and whatever is not the default.
function describeRules({ width, height, walls, randomWalls, appleCount, rival, ...rules }) {
  const starveSteps = figure(rules.starveSteps);
  return [
    `${width}x${height}`,
    walls?.length && counted(walls.length, "wall"),
    randomWalls && counted(randomWalls, "random wall"),
    appleCount !== 1 && counted(appleCount, "apple"),
    rival && `rival ${rival.name}`,
    starveSteps !== 10 * width * height && `starving after ${counted(starveSteps, "step")}`,
    rules.maxSteps && `at most ${counted(figure(rules.maxSteps), "step")}`,
    rules.start && "from a given position",
  ].filter(Boolean).join(", ");
}

const modeOf = ({ mode }) => mode.replace("BATTLE_MODE_", "").toLowerCase();

function describeBattleRules(rules) {
  const mode = modeOf(rules);
  const hasFood = mode !== "constrictor";
  return [
    mode,
    `${rules.width}x${rules.height}`,
    counted(rules.seats, "seat"),
    hasFood && rules.minimumFood !== 1 && `minimum food ${rules.minimumFood}`,
    hasFood && rules.foodChance !== 15 && `food chance ${rules.foodChance}`,
    rules.hazardDamage !== 14 && `hazard damage ${rules.hazardDamage}`,
    mode === "royale" && rules.shrinkInterval !== 25 &&
      `shrinking every ${counted(rules.shrinkInterval, "turn")}`,
    rules.maxTurns && `at most ${counted(rules.maxTurns, "turn")}`,
    rules.start && "from a given position",
  ].filter(Boolean).join(", ");
}
