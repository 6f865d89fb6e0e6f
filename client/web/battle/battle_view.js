// Draws the positions of a battle, and the state of each seat beside them.

import { nameTag, paintsOf } from "../common/colours.js";
import { chip, element, fill } from "../common/dom.js";
import { DEATH_WORDS, figure, modeOf } from "../common/words.js";
import { Board, facing, pointsOf } from "../game/board.js";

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

/** @param {v1.BattleSnake} snake @param {Tagged} seat */
function seatItem({ body, health, cause }, seat) {
  const style = { width: `${cause ? 0 : health}%`, "--head": seat.paint.colour };
  return element("li", { class: cause && "out", title: seat.name }, nameTag(seat),
    element("div", { class: "health" }, element("i", { style })),
    element("small", {}, cause ? DEATH_WORDS[cause]
      : [element("span", {}, `health ${health}`), " ", element("span", {}, `length ${body.length}`)]));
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
   * @param {v1.BattlePosition[]} positions */
  constructor(rules, bots, positions) {
    const paints = paintsOf(bots);
    // A snake bears its seat's number, as in the server's sentences.
    this.seats = bots.map(({ name }, seat) => ({ name, letter: String(seat), paint: paints[seat] }));
    this.positions = positions;
    this.first = figure(positions[0].turn);
    this.board = new Board({ ...rules, isWrapped: modeOf(rules) === "wrapped", hasAxes: true });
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
    this.board.stamp("hazards", "hazard", pointsOf(position.hazards));
    this.board.stamp("apples", "apple", pointsOf(position.food));
    this.board.layer("crash", crashes);
    fill(this.#list, position.snakes.map((snake, seat) => seatItem(snake, this.seats[seat])));
  }
}
