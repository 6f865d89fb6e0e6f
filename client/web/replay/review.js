// Shows the mistakes that the server's review found, in a game of either kind.

import { element, shape } from "../common/dom.js";
import { figure } from "../common/words.js";
import { facing, legendItem, pointList, stamp } from "../game/board.js";
import { DIRECTIONS, walk } from "../solo/recording.js";

/** @typedef {v1.Mistake & {seat: number}} SeatsMistake */

/** @param {string} direction */
const wayOf = (direction) => DIRECTIONS[direction["DIRECTION_".length]];

/** @param {v1.Mistake} mistake @param {string} words @param {(words: string, step: number) => Child} jump */
export const mistakeNote = (mistake, words, jump) =>
  mistake && [element("p", { class: "mistake" }, mistake.explanation), jump(words, figure(mistake.turn))];

/** @param {SeatsMistake[]} mistakes */
export const reviewLegend = (mistakes) => mistakes.length > 0 && [
  legendItem(stamp("better", { x: -0.8 }), "Better move", "Shown on the turn of a mistake"),
  legendItem(stamp("overruled", { x: -0.8 }), "Mistake", "The move that it made"),
  mistakes.some(({ line }) => line?.[1]) && legendItem(shape("path", { class: "punishment", d: "M-0.7,0h1.4" }),
    "The line", "How its death could be forced, or else how play is expected to go on"),
];

/** @param {string[]} line Each seat's moves. @param {(seat: number) => Point} headOf */
export const drawLine = (line, headOf) => line.map((moves, mover) => moves && shape("polyline",
  { class: "punishment", points: pointList(walk(headOf(mover), moves)), "clip-path": "url(#inside)" }));

// Draws the mistakes of one step. `headOf` says where a seat's head is then.
/** @param {import("../game/board.js").Board} board @param {SeatsMistake[]} mistakes @param {number} step
 * @param {(seat: number) => Point} headOf */
export function drawMistakes(board, mistakes, step, headOf) {
  const shown = mistakes.filter(({ turn }) => figure(turn) === step);
  board.layer("review", shown.map(({ seat, played, better, line = [] }) => [
    drawLine(line, headOf),
    facing("overruled", headOf(seat), wayOf(played)),
    better.map((move) => facing("better", headOf(seat), wayOf(move))),
  ]));
}
