// The served pages of one game: a replay, a session, and a contest's game as it is played.

import { button, byId, chip, fill, note, prefersStillness, setAttributes } from "../common/dom.js";
import { describeRules, outcomeChip, outcomeOf } from "../common/words.js";
import { LINKED_STEP } from "../replay/controls.js";
import { showReplay } from "../replay/replay.js";
import { SoloView } from "../solo/solo_view.js";
import { ask, CallError, follow, sleep } from "./connection.js";
import { contestLink, contestPath, describeContest, seatName } from "./contest_words.js";
import { link, sentence } from "./frame.js";
import { LiveGame } from "./live_game.js";

// Browsers let only a secure page write to the clipboard. Elsewhere it offers the link to copy.
function copyLinkButton() {
  const node = button(async () => {
    if (!isSecureContext) return prompt("The link to this moment:", location.href);
    await navigator.clipboard.writeText(location.href);
    fill(node, "Copied");
    await sleep(1500);
    fill(node, "Copy link");
  }, "Copy link");
  return node;
}

// It plays by itself, unless the address names a step.
/** @param {pages.ViewGameResponse[]} pieces */
export function showServedReplay(pieces, opensAt = 0) {
  const playback = showReplay(pieces, opensAt);
  byId("actions").append(copyLinkButton());
  if (!LINKED_STEP.test(location.hash) && !prefersStillness()) playback.seek(playback.step, true);
  return playback;
}

// A game that was shown stays on the page.
/** @param {LiveGame} live @param {unknown} error @param {string} ifGone */
function showCutOff({ playback, outcome }, error, ifGone) {
  if (!playback || !(error instanceof CallError)) throw error;
  const isGone = ["NOT_FOUND", "ABORTED"].includes(error.code);
  if (isGone) fill(outcome, chip("open", "cut off"));
  playback.isLive = false;
  playback.view.state.append(note(isGone ? ifGone : sentence(error.message)));
}

/** @param {string} contest @param {string} game */
export async function showLiveContestGame(contest, game) {
  const live = new LiveGame();
  try {
    await live.watchContestGame({ contest, game }, (view, title, news) =>
      live.fillPage(view, title, describeContest(news.contest), contestLink(contest, news.contest)));
    live.playback.view.state.append(link(`${contestPath(contest)}/games/${game}`, "Watch the replay",
      "button primary"));
  } catch (error) {
    showCutOff(live, error, "This game was cut off, and does not count.");
  }
}

/** @param {string} contest @param {string} game */
export async function showContestReplay(contest, game) {
  fill(byId("trail"), contestLink(contest));
  try {
    const pieces = await ask("ViewGame", { contestGame: { contest, game } });
    const names = pieces[0].contestGame.seats.map(seatName);
    pieces[0].bot = names[0];
    for (const [seat, { bot }] of pieces[0].battle?.seats.entries() ?? []) bot.spec.name = names[seat];
    showServedReplay(pieces);
  } catch (error) {
    // It may still be live, or too long for a replay. If its moves are gone, that call says so.
    if (error.code !== "FAILED_PRECONDITION") throw error;
    await showLiveContestGame(contest, game);
  }
}

// The replay comes with the end of the game, so it outlasts the session.
/** @param {string} watchId @param {boolean} wantsReplay */
export async function showSession(watchId, wantsReplay) {
  const [live, pieces] = [new LiveGame(), /** @type {pages.ViewGameResponse[]} */ ([])];
  let view = /** @type {SoloView} */ (null);
  try {
    await follow("ViewGame", { watchId }, (piece) => {
      if (!piece.session) return void pieces.push(piece);
      const { snapshot, delta } = piece.session;
      if (snapshot) {
        pieces.length = 0;
        view = new SoloView(snapshot.state);
        live.fillPage(view, "A live game", describeRules(snapshot.rules));
        live.begin(view, true, 0);
      } else {
        view.addDelta(delta);
      }
      // Only the end of a session's delta is exact.
      live.playback.seek(view.last, true);
      const { score } = delta ?? snapshot.state;
      if (outcomeOf(score) !== "in_progress") fill(live.outcome, outcomeChip(score));
    });
  } catch (error) {
    return showCutOff(live, error, "The player has left.");
  }
  if (wantsReplay) return showServedReplay(pieces);
  view.state.append(setAttributes(button(() => {
    history.replaceState(null, "", `/watch/${watchId}/replay`);
    showServedReplay(pieces);
  }, "Watch the replay"), { class: "primary" }));
}
