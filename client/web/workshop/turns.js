// The calls in which the server asks for moves: Play, PlayBattles, SubmitEntry and JoinLadder, one game at a time.

import { neighbour, validText } from "../bot/runner.js";
import { figure, modeOf, outcomeOf } from "../common/words.js";
import { follow } from "../site/connection.js";
import { DIRECTIONS } from "../solo/recording.js";

/** @param {string} letter */
export const directionOf = (letter) =>
  /** @type {v1.Direction} */ (`DIRECTION_${DIRECTIONS[letter].name.toUpperCase()}`);
/** @param {v1.Point[]} [points] @returns {Cell[]} */
const cellsOf = (points = []) => points.map(({ x = 0, y = 0 }) => [x, y]);

// The call that plays such a game as `name`, on `count` seeds from its own.
/** @param {pages.ViewGameRequest} game @param {string} name @param {number} count @returns {[TurnMethod, any]} */
export function startOf({ seed, solo, battle }, name, count) {
  const run = { seeds: { ranges: [{ first: seed, last: String(BigInt(seed) + BigInt(count - 1)) }] },
    includeMoves: true, includeRunningSummary: true };
  return battle
    ? ["PlayBattles", { start: { run: { ...run, ...battle } } }]
    : ["Play", { start: { ...run, bots: [{ name }], rules: solo.rules } }];
}

/** @param {v1.Turn | v1.BattleTurn} turn @param {boolean} isFirst @param {News} before */
const factsOf = ({ game, botSeed = "0" }, isFirst, before) => ({
  game: figure(game), is_first: isFirst, bot_seed: isFirst ? Number(BigInt(botSeed) % 2n ** 32n) : before.bot_seed,
});

// These two return null for a game that is over.
/** @param {v1.Turn} turn @param {v1.Rules} rules @param {News} before @returns {News} */
function soloNews(turn, { width, height, starveSteps, maxSteps }, before) {
  const { start, delta } = turn;
  const { score, stepsSinceApple } = start ?? delta;
  if (outcomeOf(score) !== "in_progress") return null;
  const bodies = start?.position.snakes.map(({ body }) => cellsOf(body)) ?? delta.snakes.map(({ moves, length }, i) => {
    const { body } = before.snakes[i];
    for (const letter of moves ?? "") body.unshift(neighbour(before, body[0], DIRECTIONS[letter].name));
    return body.slice(0, length);
  });
  const eaten = cellsOf(delta?.applesRemoved).map(String);
  const [step, hunger] = [figure(score.steps), figure(stepsSinceApple)];
  return {
    ...factsOf(turn, Boolean(start), before), width, height, step,
    mode: "solo", map: "", seat: 0, hazards: [], hazard_damage: 0,
    snakes: bodies.map((body) => ({ body, health: 100, is_alive: true })),
    walls: start ? cellsOf(start.position.walls) : before.walls,
    apples: start ? cellsOf(start.position.apples)
      : [...before.apples.filter((apple) => !eaten.includes(String(apple))), ...cellsOf(delta.applesAdded)],
    starve_steps: figure(starveSteps),
    steps_since_apple: hunger,
    steps_left: Math.min(figure(starveSteps) - hunger, Number(maxSteps ?? Infinity) - step),
  };
}

/** @param {v1.BattleTurn} turn @param {v1.BattleRules} rules @param {News} before @returns {News} */
function battleNews(turn, rules, before) {
  const { width, height, snakes, food, hazards } = turn.position;
  return turn.isOver ? null : {
    ...factsOf(turn, Boolean(turn.bots), before), width, height, walls: [], apples: cellsOf(food),
    step: figure(turn.position.turn), seat: figure(turn.seat), mode: modeOf(rules).replace(/^solo$/, "solo_battle"),
    map: rules.map ?? "", hazards: cellsOf(hazards), hazard_damage: figure(rules.hazardDamage),
    snakes: snakes.map(({ body, health, cause }) => ({ body: cellsOf(body), health: figure(health), is_alive: !cause })),
  };
}

/** @param {v1.Turn & v1.BattleTurn} turn @param {BotReply} reply */
function answerOf({ game, seat, position }, { moves, note, fault }) {
  const outcome = fault && (fault.isLate ? "OUTCOME_TIMEOUT" : "OUTCOME_BOT_ERROR");
  const error = fault && validText(fault.message);
  return position
    ? { game, seat, turn: position.turn, move: moves ? directionOf(moves) : undefined, shout: note, failure: outcome, error }
    : { game, moves, forfeit: outcome, error };
}

// Has the bot answer every turn of the call, and shows `take` each response first.
/** @param {import("./sandbox.js").Sandbox} bot @param {TurnMethod} method @param {any} request
 * @param {(response: any, isFirst: boolean) => void} take @param {AbortSignal} signal */
export async function playWith(bot, method, request, take, signal) {
  let [rules, news, attempts] = [/** @type {any} */ (null), /** @type {News} */ (null), 0];
  // First, so that a bot that does not load uses up no entry.
  await bot.start();
  await follow(method, request, async (/** @type {any} */ response, isFirst, send) => {
    // A run that begins again must not find what the bot has remembered.
    if (isFirst && attempts++ > 0) await bot.start();
    const settings = response.contest?.settings;
    rules = response.results?.run?.rules ?? settings?.solo?.rules ?? settings?.ladder ?? rules;
    // In a contest, the server's clock decides what is late.
    if (settings) bot.limitMs = Infinity;
    take(response, isFirst);
    for (const turn of response.turns ?? []) {
      const next = (turn.position ? battleNews : soloNews)(turn, rules, news);
      news = next ?? news;
      if (next) send({ answers: [/** @type {any} */ (answerOf(turn, await bot.ask(next)))] });
    }
  }, signal);
}
