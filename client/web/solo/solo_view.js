// Draws a solo game, and its figures.

import { element, refill } from "../common/dom.js";
import { figure, grouped } from "../common/words.js";
import { Board, pointsOf } from "../game/board.js";
import { Recording } from "./recording.js";

/** @implements {GameView} */
export class SoloView {
  unit = /** @type {const} */ ("step");
  first = 0;
  last = 0;
  pace = 15;
  #score = element("dl", { class: "score" });
  state = element("section", { class: "card now" }, this.#score);

  // A session may be joined in its middle, and steps then count from there.
  /** @param {v1.GameState} start */
  constructor({ position, score }) {
    this.before = score;
    this.recording = new Recording(position);
    this.board = new Board({ ...position, walls: pointsOf(position.walls) });
  }

  /** @param {v1.GameDelta} delta */
  addDelta({ snakes, score, ...apples }) {
    this.recording.move(snakes.map(({ moves = "" }) => moves));
    this.recording.change(this.recording.stepsMoved, { lengths: snakes.map(({ length }) => length), ...apples });
    this.last = figure(score.steps) - figure(this.before.steps);
  }

  // Returns where the player's head is drawn.
  /** @param {number} step @param {number} share */
  draw(step, share) {
    const bodies = this.recording.bodiesAt(step);
    const next = share > 0 ? this.recording.bodiesAt(step + 1) : [];
    const snakes = ["player", "rival"].slice(0, bodies.length)
      .map((id, i) => ({ id, kind: id, body: bodies[i], next: next[i] }));
    this.board.stamp("apples", "apple", this.recording.applesAt(step));
    const figures = {
      Apples: figure(this.before.apples) + bodies[0].length - this.recording.startLengths[0],
      Length: bodies[0].length,
      Step: figure(this.before.steps) + step,
    };
    refill(this.#score, Object.entries(figures).map(([name, value]) =>
      element("div", { "data-figure": name }, element("dt", { class: "label" }, name),
        element("dd", {}, grouped(value)))));
    // The player lies on top.
    return this.board.drawSnakes(snakes.reverse(), share).at(-1);
  }
}
