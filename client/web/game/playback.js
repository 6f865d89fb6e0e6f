// The clock of every game that is shown: saved or served, finished or still growing.

import { prefersStillness } from "../common/dom.js";
import { capitalized, grouped } from "../common/words.js";

const FASTEST_GLIDING_SPEED = 25;

export class Playback {
  // While this is set, the clock waits at the view's last step for more.
  isLive = false;
  isPlaying = false;
  // In steps. Between two of them only while playing. A live game may have yet to get there.
  #clock = 0;
  #frame = 0;

  // `speed` gives steps a second. `onShow` is called after each drawing.
  /** @param {GameView} view @param {() => number} speed @param {() => void} onShow */
  constructor(view, speed, onShow) {
    this.view = view;
    this.speed = speed;
    this.onShow = onShow;
  }

  get step() {
    return Math.min(Math.floor(this.#clock), this.view.last);
  }

  /** @param {number} step */
  seek(step, plays = false) {
    cancelAnimationFrame(this.#frame);
    this.#clock = Math.max(this.view.first, Math.floor(step) || 0);
    this.isPlaying = plays;
    this.#show();
    if (plays) this.#frame = requestAnimationFrame((now) => this.#tick(now, now));
  }

  /** @param {number} now @param {number} before */
  #tick(now, before) {
    const { last, board } = this.view;
    if (!board.node.isConnected) return;
    if (this.#clock >= last && !this.isLive) return this.seek(last);
    if (this.#clock < last || this.drawn !== last) {
      // Bounded, so that the game waits for a hidden tab.
      const seconds = Math.min((now - before) / 1000, 0.25);
      this.#clock = Math.min(this.#clock + seconds * this.speed(), Math.max(this.#clock, last));
      if (this.step !== this.drawn || this.#glides) this.#show();
    }
    this.#frame = requestAnimationFrame((next) => this.#tick(next, now));
  }

  get #glides() {
    return this.step < this.view.last && this.speed() <= FASTEST_GLIDING_SPEED && !prefersStillness();
  }

  #show() {
    const { view, step } = this;
    view.draw(step, this.#glides ? this.#clock - step : 0);
    this.drawn = step;
    view.board.node.setAttribute("aria-label", `${capitalized(view.unit)} ${grouped(step)} of ${grouped(view.last)}`);
    this.onShow();
  }
}
