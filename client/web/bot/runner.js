// Runs a bot.js. A browser's worker and `snakepit` both use it, so that a bot plays the same games in either.

/** @type {Record<string, Cell>} */
const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
const WAYS = Object.keys(STEPS);
const FULL_HEALTH = 100;

/** @param {Cell} one @param {Cell} other */
const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];
/** @param {Cell[]} cells @param {Cell} cell */
const countOf = (cells, cell) => cells.reduce((count, each) => count + Number(isSame(each, cell)), 0);
/** @param {Cell[]} cells @returns {Cell[]} */
const copyOf = (cells) => cells.map(([x, y]) => [x, y]);

/** @param {{width: number, height: number, mode: string}} board @param {Cell} cell @param {string} way
 * @returns {Cell} */
export function neighbour({ width, height, mode }, cell, way) {
  const [x, y] = [cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]];
  return mode.startsWith("wrapped") ? [(x + width) % width, (y + height) % height] : [x, y];
}

/** @param {News} news @param {Cell} cell */
function isSafe({ width, height, mode, seat, snakes, walls, apples, hazards, hazard_damage: damage }, cell) {
  const [x, y] = cell;
  if (x < 0 || y < 0 || x >= width || y >= height || countOf(walls, cell) > 0) return false;
  // Each snake's last segment moves on. A stacked tail leaves another behind.
  if (snakes.some(({ body, is_alive: lives }) => lives && countOf(body.slice(0, -1), cell) > 0)) return false;
  if (mode === "solo") return !isSame(cell, snakes[seat].body[1]);
  return countOf(apples, cell) > 0 || snakes[seat].health > 1 + damage * countOf(hazards, cell);
}

// Its lists are the bot's own, to keep or to change. docs/writing-a-bot.md says what it holds.
/** @param {News} news */
function stateOf(news) {
  const { width, height, mode, map, seat, game, step, bot_seed, hazard_damage } = news;
  const snakes = news.snakes.map((snake) => ({ ...snake, body: copyOf(snake.body) }));
  if (mode === "solo") {
    snakes[seat].health = FULL_HEALTH - Math.floor((FULL_HEALTH * news.steps_since_apple) / news.starve_steps);
  }
  const { body, health } = snakes[seat];
  const [head] = body;
  const neck = body.find((cell) => !isSame(cell, head));
  return {
    width, height, mode, map, seat, game, step, bot_seed, hazard_damage, snakes, head, body, health,
    apples: copyOf(news.apples),
    walls: copyOf(news.walls),
    hazards: copyOf(news.hazards),
    rivals: snakes.filter((snake, i) => snake.is_alive && i !== seat).map((rival) => rival.body),
    heading: WAYS.find((way) => neck && isSame(neighbour(news, neck, way), head)) ?? "up",
    safe_moves: WAYS.filter((way) => isSafe(news, neighbour(news, head, way))),
  };
}

/** @param {unknown} answer */
function wayOf(answer) {
  const word = typeof answer === "string" && answer.trim().toLowerCase();
  const way = WAYS.find((each) => word === each || word === each[0]);
  if (way) return way;
  const shown = answer instanceof Promise ? "a promise" : String(JSON.stringify(answer)).slice(0, 80);
  throw new TypeError(`the bot returned ${shown}, not "up", "right", "down" or "left"`);
}

// As much as the server takes, without the halves of characters that JavaScript's strings allow.
/** @param {unknown} value */
export const validText = (value) => String(value).slice(0, 256).replace(/\p{Surrogate}/gu, "?");

// Makes a lone snake's move in `news`, unless only the server knows what follows. Returns whether it did.
/** @param {News} news @param {string} way */
function foresee(news, way) {
  const { body } = news.snakes[0];
  const cell = neighbour(news, body[0], way);
  const isAlone = news.mode === "solo" && news.snakes.length === 1;
  if (!isAlone || news.steps_left <= 1 || !isSafe(news, cell) || countOf(news.apples, cell) > 0) return false;
  body.pop();
  body.unshift(cell);
  ++news.step;
  ++news.steps_since_apple;
  --news.steps_left;
  return true;
}

// Tommy Ettinger's Mulberry32 stands in for Math.random, which takes no seed.
let randomState = 0;
function seededRandom() {
  randomState = (randomState + 0x6d2b79f5) | 0;
  let bits = Math.imul(randomState ^ (randomState >>> 15), randomState | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
}

// Loads the module. Returns what answers a turn with each move's letter and note, and whether another can follow.
/** @param {string} url */
export async function loadBot(url) {
  Math.random = seededRandom;
  const { Bot, move } = await import(url);
  if (typeof (Bot?.prototype?.move ?? move) !== "function") {
    throw new TypeError("a bot must have `export function move(state)`, or export a class Bot with such a method");
  }
  let bot = /** @type {{move: (state: object) => unknown}} */ (null);
  /** @param {News} news */
  return function* answer(news) {
    if (news.is_first) [bot, randomState] = [null, news.bot_seed];
    bot ??= Bot?.prototype?.move ? new Bot() : { move };
    for (let hasMore = true; hasMore;) {
      const reply = bot.move(stateOf(news));
      const [said, note] = Array.isArray(reply) && typeof reply[0] === "string" ? reply : [reply];
      const way = wayOf(said);
      hasMore = foresee(news, way);
      yield { letter: way[0].toUpperCase(), hasMore, note: news.mode === "solo" ? "" : validText(note ?? "") };
    }
  };
}
