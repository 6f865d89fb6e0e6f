// Turns keys, swipes and taps into moves, at the pace of the game.

import { button, element, setAttributes, shape } from "../common/dom.js";
import { sleep } from "../site/connection.js";
import { DIRECTIONS } from "../solo/recording.js";

/** @type {Record<string, string>} By the key's place, so that WASD is the same on every keyboard. */
const KEYS = {
  ArrowUp: "U", ArrowRight: "R", ArrowDown: "D", ArrowLeft: "L", KeyW: "U", KeyD: "R", KeyS: "D", KeyA: "L",
};
/** @type {Record<string, string>} */
const OPPOSITES = { U: "D", R: "L", D: "U", L: "R" };
// A quick turn and turn again must both count, but older presses would feel like lag.
const MOST_QUEUED = 3;
const SWIPE_PIXELS = 24;

export class Steering {
  // Steps a second. At 0, the snake moves only when it is told to.
  speed = 0;
  isPaused = true;
  // Empty while a snake has no neck.
  #heading = "";
  #queue = /** @type {string[]} */ ([]);
  #lastMove = 0;
  #wake = () => {};

  pad = element("div", { class: "pad", role: "group", "aria-label": "Steer" },
    Object.entries(DIRECTIONS).map(([letter, { name }]) => {
      // A tap acts as the finger lands, and its click is then left out.
      const key = button((event) => event.detail === 0 && this.#steer(letter),
        shape("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, shape("path", { d: "M3,10.5l5,-5l5,5" })));
      key.addEventListener("pointerdown", () => this.#steer(letter));
      return setAttributes(key, { class: name, "aria-label": name });
    }));

  /** @param {HTMLElement} surface @param {() => void} onPause Is called when `isPaused` has been set. */
  constructor(surface, onPause) {
    this.onPause = onPause;
    document.addEventListener("keydown", (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      if (event.ctrlKey || event.metaKey || event.altKey || target.closest("select, input, dialog")) return;
      if (event.code in KEYS) this.#steer(KEYS[event.code]);
      else if (event.code === "Space" && !target.closest("a, button")) this.setPaused(!this.isPaused);
      else return;
      event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.setPaused(true));
    let from = /** @type {PointerEvent} */ (null);
    surface.addEventListener("pointerdown", (event) => { from = event; });
    surface.addEventListener("pointermove", (event) => {
      const [x, y] = from && event.buttons ? [event.x - from.x, event.y - from.y] : [0, 0];
      if (Math.hypot(x, y) < SWIPE_PIXELS) return;
      this.#steer(Math.abs(x) > Math.abs(y) ? "LR"[Number(x > 0)] : "UD"[Number(y > 0)]);
      // A finger that goes on can turn again, but in a game of single steps a swipe is one.
      from = this.speed > 0 ? event : null;
    });
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.isPaused = isPaused;
    this.onPause();
    this.#wake();
  }

  /** @param {string} heading */
  reset(heading) {
    [this.#heading, this.#queue] = [heading, []];
    this.setPaused(true);
  }

  /** @param {string} letter */
  #steer(letter) {
    const before = this.#queue.at(-1) ?? this.#heading;
    const isOfUse = letter !== OPPOSITES[before] && (letter !== before || this.speed === 0);
    if (isOfUse && this.#queue.length < MOST_QUEUED) this.#queue.push(letter);
    if (this.isPaused) this.setPaused(false);
    this.#wake();
  }

  // Waits until the next move is due, and returns it.
  /** @param {AbortSignal} signal */
  async nextMove(signal) {
    if (this.speed > 0) await sleep(this.#lastMove + 1000 / this.speed - performance.now());
    while (!signal.aborted && (this.isPaused || (this.speed === 0 && this.#queue.length === 0))) {
      await new Promise((resolve) => { this.#wake = () => resolve(null); });
    }
    if (signal.aborted) return "";
    this.#lastMove = performance.now();
    this.#heading = this.#queue.shift() ?? (this.#heading || "U");
    return this.#heading;
  }
}
