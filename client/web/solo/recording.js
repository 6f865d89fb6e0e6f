// Looks up any step of a solo game. It knows no rules: a snake is the last cells that its head has been
// on, and the server said when lengths and apples change. Step N is the position after N moves.

import { pointsOf } from "../game/board.js";

/** @type {Record<string, Point & {name: string}>} */
export const DIRECTIONS = {
  U: { name: "up", x: 0, y: -1 },
  R: { name: "right", x: 1, y: 0 },
  D: { name: "down", x: 0, y: 1 },
  L: { name: "left", x: -1, y: 0 },
};

// A value that changes at some steps.
/** @template Value */
export class Track {
  steps = /** @type {number[]} */ ([]);
  values = /** @type {Value[]} */ ([]);

  /** @param {number} step @param {Value} value */
  set(step, value) {
    console.assert(!(step < this.steps.at(-1)), "steps must rise");
    this.steps.push(step);
    this.values.push(value);
  }

  // The value at `step`, and the step since when it holds.
  /** @param {number} step @returns {[Value, number]} */
  at(step) {
    let [low, high] = [0, this.steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.steps[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return [this.values[low - 1], this.steps[low - 1]];
  }
}

export class Recording {
  // A fatal step moves no snake.
  stepsMoved = 0;
  // Those of the living snakes, the player first.
  /** @type {Track<number[]>} */
  lengths = new Track();
  // Cells are numbered in row-major order.
  #apples = /** @type {{cell: number, from: number, until: number}[]} */ ([]);
  #uneaten = new Map();

  /** @param {v1.Position} start */
  constructor({ width, snakes, apples }) {
    this.width = width;
    // The starting body from its tail, and then the head after each step.
    this.trails = snakes.map(({ body }) => this.#cellsOf(body).reverse());
    this.startLengths = snakes.map(({ body }) => body.length);
    this.change(0, { lengths: this.startLengths, applesAdded: apples });
  }

  /** @param {v1.Point[]} [points] */
  #cellsOf = (points) => pointsOf(points).map(({ x, y }) => y * this.width + x);
  /** @param {number} cell */
  #pointOf = (cell) => ({ x: cell % this.width, y: Math.floor(cell / this.width) });

  // The moves of each snake, the player's first.
  /** @param {string[]} moves */
  move(moves) {
    this.stepsMoved += moves[0].length;
    this.trails.forEach((trail, snake) => {
      for (const letter of moves[snake] ?? "") {
        trail.push(trail.at(-1) + DIRECTIONS[letter].y * this.width + DIRECTIONS[letter].x);
      }
    });
  }

  /** @param {number} step @param {v1.TraceEvent} change */
  change(step, { lengths, applesRemoved, applesAdded }) {
    if (lengths) this.lengths.set(step, lengths);
    for (const cell of this.#cellsOf(applesRemoved)) this.#uneaten.get(cell).until = step;
    for (const cell of this.#cellsOf(applesAdded)) {
      this.#apples.push({ cell, from: step, until: Infinity });
      this.#uneaten.set(cell, this.#apples.at(-1));
    }
  }

  // Each snake from its tail to its head. A delta has no moves of a rival that died in it.
  /** @param {number} step */
  bodiesAt(step) {
    return this.lengths.at(step)[0].flatMap((length, snake) => {
      const [trail, end] = [this.trails[snake], this.startLengths[snake] + Math.min(step, this.stepsMoved)];
      return end <= trail.length ? [trail.slice(end - length, end).map(this.#pointOf)] : [];
    });
  }

  /** @param {number} step */
  applesAt(step) {
    return this.#apples.filter(({ from, until }) => from <= step && step < until)
      .map(({ cell }) => this.#pointOf(cell));
  }
}

// The cells along some moves.
/** @param {Point} start @param {string} moves */
export function walk(start, moves) {
  const points = [start];
  for (const letter of moves) {
    points.push({ x: points.at(-1).x + DIRECTIONS[letter].x, y: points.at(-1).y + DIRECTIONS[letter].y });
  }
  return points;
}
