// A game that its address describes in full: one of built-in bots, or one that a visitor or a visitor's bot has played.

import { battleViewOf } from "../battle/battle_story.js";
import { battleTitle } from "../battle/battle_view.js";
import { button, byId, element, fill, setAttributes } from "../common/dom.js";
import { describeBattleRules } from "../common/words.js";
import { follow } from "./connection.js";
import { link, setPage } from "./frame.js";
import { LiveGame } from "./live_game.js";
import { battleForm, randomSeed, requestOf, showFault, soloForm } from "./play_forms.js";
import { showServedReplay } from "./watching.js";

// The strongest bot of each game.
const SUCCESSORS = { play: "champion", battle: "duelist" };

// The moves go after the #, which has room for them, and which no server sees.
/** @param {"play" | "battle"} kind @param {URLSearchParams} query @param {Record<string, string>} facts
 * @param {string} moves */
export function addressOfGame(kind, query, facts, moves) {
  const whole = new URLSearchParams(query);
  for (const [name, value] of Object.entries(facts)) whole.set(name, value);
  return `/${kind}?${whole}#moves=${moves}`;
}

/** @param {"play" | "battle"} kind @param {URLSearchParams} query @param {string} moves @param {() => number} stepOf */
function takeOverCard(kind, query, moves, stepOf) {
  // The last move is the one that ended the game.
  const kept = () => moves.slice(0, Math.min(stepOf(), moves.length - 1));
  const takeOver = () => location.assign(addressOfGame(kind, query, { successor: SUCCESSORS[kind] }, kept()));
  return element("section", { class: "card" }, element("h2", { class: "label" }, "What if?"),
    setAttributes(button(takeOver, `Let the ${SUCCESSORS[kind]} take over from here`), { id: "take-over" }));
}

// A battle of built-in bots is shown as it is played, and then goes on as a replay.
/** @param {"play" | "battle"} kind */
export async function showPlayedGame(kind) {
  const [query, live] = [new URLSearchParams(location.search), new LiveGame()];
  const [player, successor] = [query.get("player"), query.get("successor")];
  const moves = player ? new URLSearchParams(location.hash.slice(1)).get("moves") ?? "" : undefined;
  let [pieces, view] = [/** @type {pages.ViewGameResponse[]} */ ([]), /** @type {ReturnType<battleViewOf>} */ (null)];
  try {
    await follow("ViewGame", { ...requestOf(kind, query), moves }, (piece, isFirst) => {
      if (isFirst) pieces = [];
      pieces.push(piece);
      if (!piece.battle || player) return void view?.positions.push(...piece.positions ?? []);
      view = battleViewOf(pieces);
      live.fillPage(view, battleTitle(view.seats), describeBattleRules(piece.battle.rules));
      live.begin(view);
    });
  } catch (error) {
    if (player || !["INVALID_ARGUMENT", "FAILED_PRECONDITION"].includes(error.code)) throw error;
    const form = await (kind === "play" ? soloForm : battleForm)(query);
    setPage("This cannot be played", null, element("main", { class: "problem" }, form));
    return showFault(form, error);
  }
  if (!player) {
    query.set("seed", randomSeed());
    fill(byId("actions"), link(`/${kind}?${query}`, "Another seed", "button"));
    return void showServedReplay(pieces, live.playback?.step);
  }
  pieces[0].bot ??= player;
  const playback = showServedReplay(pieces, successor ? moves.length : 0);
  if (!successor) byId("ending-card").after(takeOverCard(kind, query, moves, () => playback.step));
}
