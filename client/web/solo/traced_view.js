// Draws a whole solo game from the server's trace, with the plans of its bot.

import { chip, element, refill, shape } from "../common/dom.js";
import { capitalized, figure } from "../common/words.js";
import { facing, partWay, pointList, pointsOf, stamp } from "../game/board.js";
import { DIRECTIONS, Track, walk } from "./recording.js";
import { SoloView } from "./solo_view.js";

/** @param {string} [reason] */
export const isCautious = (reason) => reason === "stall" || reason === "veto";

export class TracedView extends SoloView {
  // Of the move after each step. A reason is "" where the bot gave none.
  reasons = /** @type {Track<string>} */ (new Track());
  causes = /** @type {Track<string>} */ (new Track());
  routes = /** @type {Track<string>} */ (new Track());
  loops = /** @type {Track<v1.LoopPath>} */ (new Track());
  wishes = /** @type {Map<number, typeof DIRECTIONS.U>} */ (new Map());
  #loopDrawn = /** @type {v1.LoopPath} */ (undefined);
  #nextMove = element("div", { id: "next-move", "aria-atomic": true });

  /** @param {v1.MoveChunk} moves @param {v1.TraceResponse[]} trace @param {{isNet: boolean, isOver: boolean}} facts */
  constructor({ moves = "", rivalMoves = "" }, trace, facts) {
    super(trace[0].start);
    this.moves = moves;
    this.last = moves.length;
    this.facts = facts;
    this.state.append(this.#nextMove);
    this.recording.move([moves.slice(0, figure(trace[0].stepsMoved)), rivalMoves]);
    for (const event of trace.flatMap(({ events = [] }) => events)) {
      const step = figure(event.step);
      this.recording.change(step, event);
      if (event.reason) this.reasons.set(step, event.reason.replace(/REASON_(UNSPECIFIED)?/, "").toLowerCase());
      if (event.stallCause) this.causes.set(step, event.stallCause);
      if (event.route !== undefined) this.routes.set(step, event.route);
      if (event.loop) this.loops.set(step, event.loop);
      if (event.overruledMove) this.wishes.set(step, DIRECTIONS[event.overruledMove["DIRECTION_".length]]);
    }
  }

  /** @param {number} step @param {number} share */
  draw(step, share) {
    const head = super.draw(step, share);
    const [move, wish] = [DIRECTIONS[this.moves[step]], this.wishes.get(step)];
    const reason = move ? this.reasons.at(step)[0] : "";
    this.board.layer("move", wish && facing("overruled", head, wish),
      move && facing(isCautious(reason) ? "cautious" : "planned", head, move)).classList.toggle("unexplained", !reason);
    this.board.layer("crash", step > this.recording.stepsMoved && facing("fatal", head, DIRECTIONS[this.moves.at(-1)]));
    this.#drawRoute(step, head);
    const [loop] = this.loops.at(step);
    if (loop !== this.#loopDrawn) {
      this.board.layer("loop",
        loop?.moves && shape("polyline", { points: pointList(walk(pointsOf([loop.start])[0], loop.moves)) }));
    }
    this.#loopDrawn = loop;
    refill(this.#nextMove, element("h2", { class: "label" }, "Next move"),
      element("p", { class: "title" }, element("strong", { id: "direction" }, capitalized(move?.name ?? "none")),
        chip(`reason ${isCautious(reason) ? "cautious" : "planned"}`, reason || null)),
      element("p", { id: "why", class: "muted" }, this.#explain(step, reason)));
    return head;
  }

  /** @param {number} step @param {Point} head */
  #drawRoute(step, head) {
    const [route = "", since] = this.routes.at(step);
    const ahead = step < this.last ? route.slice(step - since) : "";
    const points = ahead ? walk(this.recording.bodiesAt(step)[0].at(-1), ahead) : [];
    // Known only of a route that was kept. From the second move, since the first has its arrow.
    const jumps = this.moves.startsWith(route, since) && points.slice(1, -1).map((point, i) =>
      this.reasons.at(step + i + 1)[0] === "shortcut" && stamp("shortcut", partWay(point, points[i + 2], 0.5)));
    this.board.layer("route", shape("polyline", { points: ahead && pointList([head, ...points.slice(1)]) }), jumps);
  }

  /** @param {number} step @param {string} reason */
  #explain(step, reason) {
    if (step === this.last) return this.facts.isOver ? "The game is over" : "The record ends here";
    const [cause, since] = this.causes.at(step);
    if (since === step) return cause;
    const wish = this.wishes.get(step);
    return {
      follow: "Follows its loop",
      shortcut: "Cuts ahead along its loop",
      route: this.facts.isNet ? "The network's own wish" : "Heads for an apple",
      stall: cause ?? "Heads for no apple",
      veto: wish ? `It wished to go ${wish.name}, and was overruled` : "Its first choice was overruled",
    }[reason] ?? "No reason was given";
  }
}
