// The projector's page: one game after another, beside standings that turn their own pages.

import { button, byId, element, fill, refill } from "../common/dom.js";
import { figure, grouped } from "../common/words.js";
import { CallError, follow, sleep } from "./connection.js";
import { contestHeading, contestLink, entryCommand } from "./contest_words.js";
import { finalHeading, fitsAsTree, projectBracket } from "./finals.js";
import { emptyState, setPage } from "./frame.js";
import { loadGames } from "./game_list.js";
import { LiveGame } from "./live_game.js";
import { showStandings } from "./standings.js";

const PROJECTED_ROWS = 12;
const PAGE_TURN_MS = 9000;
// The first page, which most people look for, stays this many times as long.
const FIRST_PAGE_TURNS = 2;
// A game then makes way, if there is another. It goes on from there at its next turn.
const LONGEST_GAME_MS = 75_000;
const RESULT_MS = 3000;

class Projector {
  #top = element("div");
  #table = element("div");
  #arena = element("section", { class: "arena card" });
  #pageWords = element("p", { class: "muted page-words" });
  #standings = /** @type {v1.Standings} */ (null);
  #pageTurns = 0;
  #playing = /** @type {number[]} */ ([]);
  // The number of the last showing of each entry, and of each recent game with the step where it was left.
  #showings = 0;
  #entryShown = /** @type {Map<number, number>} */ (new Map());
  #gameShown = /** @type {Map<string, {showing: number, step?: number}>} */ (new Map());

  /** @param {string} contest */
  constructor(contest) {
    this.contest = contest;
  }

  /** @param {v1.Standings} standings */
  take(standings) {
    this.#standings = standings;
    refill(this.#top, this.#final ? finalHeading(standings.contest, this.#final) : contestHeading(standings.contest));
    if (!this.#top.isConnected) this.#start(standings.contest);
    this.#showStandings();
  }

  // The latest final takes the place of the ladder, unless that was reopened.
  get #final() {
    return this.#standings.contest.isClosed ? this.#standings.finals?.at(-1) : undefined;
  }

  /** @param {v1.Contest} contest */
  #start(contest) {
    document.body.classList.add("projector");
    setPage(contest.settings.name, contestLink(this.contest, contest), element("main", {}, this.#arena,
      element("section", { class: "ranking" }, this.#top,
        element("div", { class: "card" }, this.#table, this.#pageWords))));
    fill(byId("actions"),
      document.fullscreenEnabled && button(() => document.documentElement.requestFullscreen(), "Full screen"));
    setInterval(() => { ++this.#pageTurns; this.#showStandings(); }, PAGE_TURN_MS);
    this.#showGames();
  }

  #showStandings() {
    if (this.#final && fitsAsTree(this.#final)) {
      projectBracket(this.#table, this.#final, this.#playing);
      fill(this.#pageWords);
      return;
    }
    const { entries = [] } = this.#final ?? this.#standings;
    const pages = Math.max(1, Math.ceil(entries.length / PROJECTED_ROWS));
    const page = Math.max(0, (this.#pageTurns % (pages + FIRST_PAGE_TURNS - 1)) - (FIRST_PAGE_TURNS - 1));
    const first = page * PROJECTED_ROWS;
    const shown = entries.slice(first, first + PROJECTED_ROWS);
    showStandings(this.#table, { contest: this.#standings.contest, entries }, { shown, chosen: this.#playing });
    fill(this.#pageWords, pages > 1 && `${first + 1} to ${first + shown.length} of ${grouped(entries.length)}`);
  }

  // First those that have waited longest for the screen, then live ones, then those of bots that have waited.
  async #candidates() {
    const { liveGames, games } = await loadGames(this.contest, 20);
    const candidates = [...liveGames, ...games.filter(({ hasReplay }) => hasReplay)]
      .filter(({ final }) => final === this.#final?.number);
    this.#gameShown = new Map(candidates.map(({ id }) => [id, this.#gameShown.get(id) ?? { showing: 0 }]));
    const waited = (/** @type {v1.ContestGame} */ { seats }) =>
      Math.min(...seats.map(({ entry, user }) => (user ? this.#entryShown.get(entry) ?? 0 : this.#showings)));
    return candidates.sort((one, other) =>
      this.#gameShown.get(one.id).showing - this.#gameShown.get(other.id).showing ||
      figure(other.isLive) - figure(one.isLive) || waited(one) - waited(other));
  }

  async #showGames() {
    while (this.#arena.isConnected) {
      try {
        const [game] = await this.#candidates();
        const { contest } = this.#standings;
        if (game) await this.#showGame(game);
        else if (this.#final?.state === "FINAL_STATE_RUNNING") {
          fill(this.#arena, emptyState("Waiting for the finalists", "Connect your bot with", entryCommand(contest)));
        } else if (contest.isClosed) fill(this.#arena, emptyState("No game to show", "The contest is closed."));
        else fill(this.#arena, emptyState("Waiting for the first game", "Enter your bot with", entryCommand(contest)));
      } catch (error) {
        // Any other game will do.
        if (!(error instanceof CallError)) throw error;
      }
      await sleep(RESULT_MS);
    }
  }

  /** @param {v1.ContestGame} game */
  async #showGame({ id, seats }) {
    const [live, stop, shown] = [new LiveGame(), new AbortController(), this.#gameShown.get(id)];
    shown.showing = ++this.#showings;
    this.#playing = seats.map(({ entry }) => entry);
    for (const entry of this.#playing) this.#entryShown.set(entry, this.#showings);
    const deadline = Date.now() + LONGEST_GAME_MS;
    const timer = setInterval(async () => {
      if (Date.now() > deadline && (await this.#candidates()).some((other) => other.id !== id)) stop.abort();
    }, RESULT_MS);
    await live.watchContestGame({ contest: this.contest, game: id }, (view, title) => {
      this.#showStandings();
      fill(this.#arena,
        element("div", { class: "title" }, element("h2", {}, element("bdi", {}, title)), live.outcome, live.progress),
        view.board.node, view.state);
    }, { signal: stop.signal, from: shown.step }).finally(() => clearInterval(timer));
    shown.step = stop.signal.aborted ? live.playback?.step : 0;
  }
}

/** @param {string} contest */
export function showProjectorPage(contest) {
  const projector = new Projector(contest);
  return follow("WatchStandings", { contest }, ({ standings }) => projector.take(standings));
}
