// Shows a game that may still be growing, at a pace that people can follow. Fast bots finish one in
// milliseconds, and with slow ones it catches up and then follows them.

import { BattleView, battleTitle } from "../battle/battle_view.js";
import { chip, element, fill, refill } from "../common/dom.js";
import { grouped, outcomeChip } from "../common/words.js";
import { Playback } from "../game/playback.js";
import { SoloView } from "../solo/solo_view.js";
import { follow } from "./connection.js";
import { seatName } from "./contest_words.js";
import { heading, liveChip, setPage } from "./frame.js";

// A game that is known to be long is shown faster, so that it takes about this many seconds.
const PACED_SECONDS = 30;
const FASTEST_PACE = 2000;

export class LiveGame {
  outcome = element("span", { id: "outcome" });
  progress = element("span", { id: "progress", class: "muted" });
  playback = /** @type {Playback} */ (null);
  #onEnd = () => {};

  // Plays a view that is on the page. Without `step`, goes on where the view before it was.
  /** @param {GameView} view */
  begin(view, isLive = true, step = this.playback?.step ?? 0) {
    const pace = () => Math.min(Math.max(view.pace, (view.last - view.first) / PACED_SECONDS), FASTEST_PACE);
    this.playback = new Playback(view, pace, () => {
      refill(this.progress, view.unit === "turn" && `turn ${grouped(this.playback.step)}`);
      if (!this.playback.isPlaying) this.#onEnd();
    });
    this.playback.isLive = true;
    this.playback.seek(step, true);
    fill(this.outcome, isLive ? liveChip() : chip("open", "replay"));
  }

  // Lays out a page of its own.
  /** @param {GameView} view @param {string} title @param {string} facts @param {Child} [trail] */
  fillPage(view, title, facts, trail) {
    setPage(title, trail, heading(title, [this.outcome, this.progress], facts), element("main", { class: "game" },
      element("section", { class: "card stage live" }, view.board.node), element("aside", {}, view.state)));
  }

  // Plays a game of a contest until it is over, or `signal` aborts. `layOut` puts the view on the page.
  /** @param {v1.WatchContestGameRequest} request
   * @param {(view: GameView, title: string, news: v1.WatchContestGameResponse) => void} layOut
   * @param {{signal?: AbortSignal, from?: number}} options */
  async watchContestGame(request, layOut, { signal, from } = {}) {
    let [view, record] = [/** @type {SoloView | BattleView} */ (null), /** @type {v1.ContestGame} */ (null)];
    await follow("WatchContestGame", request, (news, isFirst) => {
      record = news.game ?? record;
      if (isFirst) {
        const seats = record.seats.map((seat) => ({ ...seat, name: seatName(seat) }));
        view = news.start
          ? new SoloView(news.start) : new BattleView(news.contest.settings.ladder, seats, news.positions);
        layOut(view, battleTitle(seats), news);
        this.begin(view, Boolean(record.isLive), this.playback?.step ?? from);
      } else if (view instanceof BattleView) {
        view.positions.push(...news.positions ?? []);
      } else {
        for (const delta of news.deltas ?? []) view.addDelta(delta);
      }
    }, signal);
    if (signal?.aborted) return;
    // What is still to be shown is no longer live.
    fill(this.outcome, chip("open", "replay"));
    this.playback.isLive = false;
    await new Promise((resolve) => {
      this.#onEnd = () => resolve(fill(this.outcome,
        view instanceof BattleView ? view.outcomeChip(record.seats) : outcomeChip(record.score)));
      signal?.addEventListener("abort", resolve);
    });
  }
}
