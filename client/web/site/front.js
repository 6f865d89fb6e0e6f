// The front page, and the games that a visitor has built-in bots play from there.

import { battleViewOf } from "../battle/battle_story.js";
import { battleTitle } from "../battle/battle_view.js";
import { byId, element, fill, refill } from "../common/dom.js";
import { describeBattleRules, figure } from "../common/words.js";
import { ask, follow, keepFresh } from "./connection.js";
import { command, contestChip, contestCounts, contestPath, describeContest } from "./contest_words.js";
import { emptyState, link, setPage } from "./frame.js";
import { LiveGame } from "./live_game.js";
import { battleForm, randomSeed, requestOf, showFault, soloForm } from "./play_forms.js";
import { showServedReplay } from "./watching.js";

/** @param {v1.Contest[]} [contests] */
function contestCards(contests) {
  if (!contests) {
    return element("div", { class: "card" }, SERVER.hasTokens
      ? emptyState("No contest is public", "Ask your organizer for the link to yours.")
      : emptyState("No contest yet", "Open one, and its standings appear here:",
        command("contest create --mode standard", "league")));
  }
  contests.sort((one, other) => figure(one.isClosed) - figure(other.isClosed));
  return element("div", { class: "contests" }, contests.map((contest) => link(contestPath(contest.settings.name), [
    element("div", { class: "title" }, element("h3", {}, element("bdi", {}, contest.settings.name)),
      contestChip(contest)),
    element("p", { class: "muted" }, describeContest(contest)),
    element("p", {}, contestCounts(contest)),
  ], "card contest")));
}

export async function showFrontPage() {
  const list = element("section", { class: "stack" });
  const forms = !SERVER.hasTokens && await Promise.all([soloForm(), battleForm()]);
  await keepFresh(async () => {
    const [{ contests }] = await ask("ListContests", {});
    refill(list, element("h2", {}, "Contests"), contestCards(contests));
    if (list.isConnected) return;
    setPage(null, null, element("main", { class: "front" },
      element("header", {}, element("h1", {}, "Snake bots, put to the test"),
        element("p", { class: "muted" },
          "Bots run on their authors' machines. This server deals the games and keeps the score.")),
      list,
      forms && element("section", { class: "stack" }, element("h2", {}, "Watch the built-in bots"),
        element("div", { class: "pair" }, forms))));
  });
}

// A battle is shown as it is played, and then goes on as a replay.
/** @param {"play" | "battle"} kind */
export async function showPlayedGame(kind) {
  const [query, live] = [new URLSearchParams(location.search), new LiveGame()];
  let [pieces, view] = [/** @type {pages.ViewGameResponse[]} */ ([]), /** @type {ReturnType<battleViewOf>} */ (null)];
  try {
    await follow("ViewGame", requestOf(kind, query), (piece, isFirst) => {
      if (isFirst) pieces = [];
      pieces.push(piece);
      if (!piece.battle) return void view?.positions.push(...piece.positions ?? []);
      view = battleViewOf(pieces);
      live.fillPage(view, battleTitle(view.seats), describeBattleRules(piece.battle.rules));
      live.begin(view);
    });
  } catch (error) {
    if (!["INVALID_ARGUMENT", "FAILED_PRECONDITION"].includes(error.code)) throw error;
    const form = await (kind === "play" ? soloForm : battleForm)(query);
    setPage("This cannot be played", null, element("main", { class: "problem" }, form));
    return showFault(form, error);
  }
  query.set("seed", randomSeed());
  fill(byId("actions"), link(`/${kind}?${query}`, "Another seed", "button"));
  showServedReplay(pieces, live.playback?.step);
}
