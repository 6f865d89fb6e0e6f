// Draws a game's board, an SVG in which a cell is one unit with its centre at (x, y).

import { byId, element, fill, shape } from "../common/dom.js";

/** @typedef {{id: string, kind: string, body: Point[], next?: Point[], paint?: Paint, letter?: string}} Snake */

// A body fades toward its tail in this many shades, so that a crowded board can be followed.
const BODY_SHADES = 24;

/** @param {v1.Point[]} messages */
export const pointsOf = (messages = []) => messages.map(({ x = 0, y = 0 }) => ({ x, y }));
/** @param {Point} one @param {Point} other */
const isSamePoint = (one, other) => one.x === other.x && one.y === other.y;

// The same line without the points that are in the middle of a straight stretch.
/** @param {Point[]} points */
function cornersOf(points) {
  return points.filter((_, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    return !before || !after || (before.x !== after.x && before.y !== after.y);
  });
}

/** @param {Point[]} points */
export const pointList = (points) => cornersOf(points).map(({ x, y }) => `${x},${y}`).join(" ");

/** @param {Point} from @param {Point} to @param {number} share */
export const partWay = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** @param {string} symbol */
export const stamp = (symbol, point = {}) => shape("use", { href: `#${symbol}`, ...point });

// Places a symbol that is drawn at the origin, facing right.
/** @param {string} symbol @param {Point} point @param {Point} way */
export function facing(symbol, point, { x, y }) {
  const transform = `translate(${point.x} ${point.y}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
  return shape("use", { href: `#${symbol}`, transform });
}

// A line of the legend. One for a `layer` of the board can turn that off.
/** @param {Child} picture @param {string} name */
export function legendItem(picture, name, meaning = "", layer = "") {
  const content = [
    shape("svg", { viewBox: "-0.8 -0.5 1.6 1", "aria-hidden": true }, picture),
    element("span", {}, name, meaning && element("small", {}, meaning)),
  ];
  if (!layer) return element("li", {}, content);
  const box = element("input", { type: "checkbox", checked: true });
  box.addEventListener("change", () => byId(layer).classList.toggle("off", !box.checked));
  return element("li", {}, element("label", {}, content, box));
}

export class Board {
  constructor({ width = 0, height = 0, walls = /** @type {Point[]} */ ([]), isWrapped = false, hasAxes = false }) {
    this.width = width;
    this.height = height;
    this.isWrapped = isWrapped;
    // The margin has room for the mark of a move off the board.
    const [margin, axisRoom] = [0.3, hasAxes ? width / 22 : 0];
    const viewBox = [-0.5 - margin - axisRoom, -0.5 - margin, width + 2 * margin + axisRoom,
      height + 2 * margin + axisRoom];
    const area = { x: -0.5, y: -0.5, width, height, rx: 0.2 };
    const layers = (/** @type {string[]} */ ...ids) => ids.map((id) => shape("g", { id }));
    this.node = shape("svg", { id: "board", role: "img", viewBox: viewBox.join(" ") },
      shape("clipPath", { id: "inside" }, shape("rect", area)),
      shape("rect", { id: "ground", ...area, fill: "url(#checks)", "stroke-dasharray": isWrapped && "2 7" }),
      hasAxes && this.#axes(axisRoom),
      shape("g", { "clip-path": "url(#inside)" },
        layers("hazards", "walls", "loop", "snakes", "route", "apples", "heads")),
      layers("move", "expected", "review", "crash"));
    this.stamp("walls", "wall", walls);
  }

  // As a Battlesnake counts cells: y grows upward.
  /** @param {number} room */
  #axes(room) {
    const label = (number = 0, x = 0, y = 0) => shape("text", { x, y: y + 0.22 * room }, number);
    return shape("g", { id: "axes", "font-size": 0.62 * room },
      Array.from({ length: this.width }, (_, x) => label(x, x, this.height - 0.35 + room / 2)),
      Array.from({ length: this.height }, (_, y) => label(y, -0.7 - room / 2, this.height - 1 - y)));
  }

  // Replaces what a layer holds.
  /** @param {string} id @param {Child[]} content */
  layer(id, ...content) {
    return fill(this.node.querySelector(`#${id}`), content);
  }

  /** @param {string} layer @param {string} symbol @param {Point[]} points */
  stamp(layer, symbol, points) {
    this.layer(layer, points.map((point) => stamp(symbol, point)));
  }

  // A snake's `kind` is its class, and its `body` runs from tail to head. It has got `share` of the way to the `next`.
  // Later snakes lie on top. Returns where each head is drawn.
  /** @param {Snake[]} snakes */
  drawSnakes(snakes, share = 0) {
    const drawn = snakes.map((snake) => this.#shapesOf(snake, share));
    this.layer("snakes", drawn.map(({ body }) => body));
    this.layer("heads", drawn.map(({ face }) => face));
    return drawn.map(({ head }) => head);
  }

  // The line of a snake in motion. It runs on across a wrapped edge, and so off the board.
  /** @param {Snake} snake @param {number} share */
  #lineOf({ body, next }, share) {
    const moves = share > 0 && next && !isSamePoint(next.at(-1), body.at(-1));
    const points = /** @type {Point[]} */ ([]);
    for (const point of moves ? [...body, next.at(-1)] : body) {
      const near = points.length && this.isWrapped ? this.#copyNear(point, points.at(-1)) : point;
      if (!points.length || !isSamePoint(near, points.at(-1))) points.push(near);
    }
    if (!moves) return points;
    const tail = isSamePoint(next[0], body[0]) ? points[0] : partWay(points[0], points[1], share);
    return [tail, ...points.slice(1, -1), partWay(points.at(-2), points.at(-1), share)];
  }

  /** @param {Point} point @param {Point} other */
  #copyNear({ x, y }, other) {
    return {
      x: x + this.width * Math.round((other.x - x) / this.width),
      y: y + this.height * Math.round((other.y - y) / this.height),
    };
  }

  // The translations that bring each part of a line back onto the board.
  /** @param {Point[]} points */
  #shiftsOf(points) {
    if (!this.isWrapped) return [null];
    const shift = (at = 0, size = 1) => -size * Math.floor((at + 0.5) / size);
    return [...new Set(points.flatMap(({ x, y }) => [-0.45, 0.45].map((reach) =>
      `translate(${shift(x + reach, this.width)} ${shift(y + reach, this.height)})`)))];
  }

  /** @param {Snake} snake @param {number} share */
  #shapesOf(snake, share) {
    const { id, kind, paint, letter } = snake;
    const points = this.#lineOf(snake, share);
    const head = points.at(-1);
    const neck = points.at(-2) ?? { x: head.x, y: head.y + 1 };
    const links = Math.min(points.length, snake.body.length) - 1;
    const shades = Math.min(BODY_SHADES, links);
    const startOf = (shade = 0) =>
      shade === shades ? points.length - 1 : Math.floor((shade * links) / shades);
    const stretches = () => Array.from({ length: shades }, (_, shade) =>
      shape("polyline", {
        points: pointList(points.slice(startOf(shade), startOf(shade + 1) + 1)),
        style: { "--nearness": `${(100 * (shade + 1)) / shades}%` },
      }));
    // One cell behind the head, also while that glides.
    const collar = points.length > 2 && share > 0 && snake.next ? partWay(points.at(-3), neck, share) : neck;
    const copies = (/** @type {() => Child} */ content) =>
      this.#shiftsOf(points).map((transform) => shape("g", { transform }, content()));
    const style = paint ? { "--head": paint.colour, "--ink": paint.ink } : {};
    const body = shape("g", { id, class: `snake ${kind}`, style }, copies(() => [
      paint && shape("polyline", { class: "edge", points: pointList(points) }),
      stretches(),
      letter && points.length > 2 && shape("text", { x: collar.x, y: collar.y + 0.165 }, letter),
    ]));
    const face = shape("g", { class: kind, style }, copies(() => facing(
      kind === "rival" ? "square-head" : "round-head", head, { x: head.x - neck.x, y: head.y - neck.y })));
    return { body, face, head };
  }
}
