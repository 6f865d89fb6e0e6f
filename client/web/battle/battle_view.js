// Draws the positions of a battle, and the state of each seat beside them.

import { nameTag, paintsOf } from "../common/colours.js";
import { chip, element, fill, shape } from "../common/dom.js";
import { DEATH_WORDS, figure, modeOf } from "../common/words.js";
import { Board, facing, pointsOf, stamp } from "../game/board.js";

/** @param {{name?: string}[]} seats */
export const battleTitle = (seats) =>
  (seats.length <= 3 ? seats.map(({ name }) => name).join(" vs ") : `${seats.length} snakes`);

// From its tail to its head.
/** @param {v1.BattleSnake} snake */
const bodyOf = ({ body }) => pointsOf(body).reverse();

// The way from one cell to the next, also across a wrapped edge.
/** @param {Point} from @param {Point} to */
function wayBetween(from, to) {
  const way = (distance = 0) => (Math.abs(distance) > 1 ? -Math.sign(distance) : distance);
  return { x: way(to.x - from.x), y: way(to.y - from.y) };
}

// What a bot said with the move that it made from this position, and how long it took.
/** @param {v1.MoveNote} note */
function moveNote({ micros, text, isInferred }) {
  const millis = Number(micros) / 1000;
  return element("p", { class: "said" },
    micros && element("time", {}, `${millis < 10 ? millis.toFixed(1) : Math.round(millis)} ms`),
    text && element("q", {}, text), isInferred && "Its next move is inferred.");
}

// A shade for each cell, darker for a higher stack, which also bears its height.
/** @param {v1.Point[]} hazards @param {boolean} heals */
function hazardShapes(hazards, heals) {
  const stacks = /** @type {Map<number, Point & {count: number}>} */ (new Map());
  for (const point of pointsOf(hazards)) {
    const key = 100 * point.y + point.x;
    stacks.set(key, { ...point, count: 1 + (stacks.get(key)?.count ?? 0) });
  }
  return [...stacks.values()].map(({ x, y, count }) => [
    Array.from({ length: Math.min(count, 4) }, () => stamp(heals ? "pool" : "hazard", { x, y })),
    count > 1 && shape("text", { x, y: y + 0.15 }, count),
  ]);
}

/** @param {v1.BattleSnake} snake @param {Tagged} seat @param {Child} said */
function seatItem({ body, health, cause }, seat, said) {
  const style = { width: `${cause ? 0 : health}%`, "--head": seat.paint.colour };
  return element("li", { class: cause && "out", title: seat.name }, nameTag(seat),
    element("div", { class: "health" }, element("i", { style })),
    element("small", {}, cause ? DEATH_WORDS[cause]
      : [element("span", {}, `health ${health}`), " ", element("span", {}, `length ${body.length}`)]),
    said);
}

// Turn N is the position whose /move request has "turn": N.
/** @implements {GameView} */
export class BattleView {
  unit = /** @type {const} */ ("turn");
  pace = 7;
  #positionDrawn = /** @type {v1.BattlePosition} */ (null);
  #list = element("ul", { id: "seats", class: "seats" });
  state = element("section", { class: "card now", "aria-label": "The snakes" }, this.#list);

  // More may be added to `positions` later.
  /** @param {v1.BattleRules} rules @param {{name?: string, looks?: v1.Looks}[]} bots
   * @param {v1.BattlePosition[]} positions @param {v1.MoveNote[]} notes */
  constructor(rules, bots, positions, notes = []) {
    const paints = paintsOf(bots);
    // A snake bears its seat's number, as in the server's sentences.
    this.seats = bots.map(({ name }, seat) => ({ name, letter: String(seat), paint: paints[seat] }));
    this.positions = positions;
    this.first = figure(positions[0].turn);
    this.board = new Board({ ...rules, isWrapped: modeOf(rules).startsWith("wrapped"), hasAxes: true });
    this.heals = rules.hazardDamage < 0;
    this.notes = new Map(notes.map((note) => [`${figure(note.seat)} ${figure(note.turn)}`, note]));
  }

  get last() {
    return this.first + this.positions.length - 1;
  }

  // A snake that is still in the game has no place.
  /** @param {{place?: number}[]} endings */
  outcomeChip(endings) {
    const winners = this.seats.filter((_, seat) => endings[seat].place === 1);
    if (winners.length === 0) return chip("open", "unfinished");
    if (this.seats.length === 1) return chip("open", "over");
    if (winners.length > 1) return chip("open", "draw");
    const [{ name, letter }] = winners;
    const hasNamesake = this.seats.filter((seat) => seat.name === name).length > 1;
    return chip("good", `${name}${hasNamesake ? ` in seat ${letter}` : ""} wins`);
  }

  /** @param {number} turn @param {number} share */
  draw(turn, share) {
    const [before, position, next] = [-1, 0, 1].map((offset) => this.positions[turn - this.first + offset]);
    const snakes = /** @type {import("../game/board.js").Snake[]} */ ([]);
    const crashes = position.snakes.map((snake, seat) => {
      const look = { id: `seat-${seat}`, ...this.seats[seat] };
      const [earlier, later] = [before?.snakes[seat], next?.snakes[seat]];
      const nextBody = later && !later.cause ? bodyOf(later) : null;
      if (!snake.cause) snakes.push({ ...look, kind: "seat", body: bodyOf(snake), next: nextBody });
      if (!snake.cause || !earlier || earlier.cause) return null;
      // For one turn, a snake that has died lies faded where it stood.
      snakes.unshift({ ...look, kind: "seat fallen", body: bodyOf(earlier) });
      const [head, end] = pointsOf([earlier.body[0], snake.body[0]]);
      return facing("fatal", head, wayBetween(head, end));
    });
    this.board.drawSnakes(snakes, share);
    if (position === this.#positionDrawn) return;
    this.#positionDrawn = position;
    this.board.layer("hazards", hazardShapes(position.hazards, this.heals));
    this.board.stamp("apples", "apple", pointsOf(position.food));
    this.board.layer("crash", crashes);
    // An empty note keeps its room, so that the seats do not jump.
    const said = (seat = 0) => this.notes.size > 0 && moveNote(this.notes.get(`${seat} ${turn}`) ?? {});
    fill(this.#list, position.snakes.map((snake, seat) => seatItem(snake, this.seats[seat], said(seat))));
  }
}
