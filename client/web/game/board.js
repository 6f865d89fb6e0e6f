// Draws into the page's one board, an SVG in which a cell is one unit with its centre at (x, y).

const DIRECTIONS = [
  { letter: "U", name: "up", x: 0, y: -1 },
  { letter: "R", name: "right", x: 1, y: 0 },
  { letter: "D", name: "down", x: 0, y: 1 },
  { letter: "L", name: "left", x: -1, y: 0 },
];

// A body fades toward its tail in this many shades, so that a crowded board can be followed.
const BODY_SHADES = 24;

const directionOf = (letter) => DIRECTIONS.find((direction) => direction.letter === letter);
const pointsOf = (messages = []) => messages.map(({ x = 0, y = 0 }) => ({ x, y }));
const isSamePoint = (one, other) => one.x === other.x && one.y === other.y;

// The same line without the points that are in the middle of a straight stretch.
function cornersOf(points) {
  return points.filter((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    return !before || !after || (before.x !== after.x && before.y !== after.y);
  });
}

const pointList = (points) => cornersOf(points).map(({ x, y }) => `${x},${y}`).join(" ");

const partWay = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

const stamp = (symbol, point) => shape("use", { href: `#${symbol}`, ...point });

// Places a symbol that is drawn at the origin, facing right.
function facing(symbol, point, { x, y }) {
  const transform = `translate(${point.x} ${point.y}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
  return shape("use", { href: `#${symbol}`, transform });
}

// A line of the legend. One for a `layer` of the board can turn that off.
function legendItem(picture, name, meaning, layer) {
  const content = [
    shape("svg", { viewBox: "-0.8 -0.5 1.6 1", "aria-hidden": true }, picture),
    element("span", {}, name, meaning && element("small", {}, meaning)),
  ];
  if (!layer) return element("li", {}, content);
  const box = element("input", { type: "checkbox", checked: true });
  box.addEventListener("change", () => byId(layer).classList.toggle("off", !box.checked));
  return element("li", {}, element("label", {}, content, box));
}

class Board {
  constructor({ width, height, walls = [], isWrapped = false }) {
    Object.assign(this, { width, height, isWrapped });
    // The margin has room for the mark of a move off the board.
    const margin = 0.3;
    const viewBox = [-0.5 - margin, -0.5 - margin, width + 2 * margin, height + 2 * margin];
    const area = { x: -0.5, y: -0.5, width, height, rx: 0.2 };
    const layer = (id, ...content) => shape("g", { id }, content);
    fill(setAttributes(byId("board"), { viewBox: viewBox.join(" ") }),
      shape("clipPath", { id: "inside" }, shape("rect", area)),
      shape("rect", { id: "ground", ...area, fill: "url(#checks)", "stroke-dasharray": isWrapped && "2 7" }),
      shape("g", { "clip-path": "url(#inside)" },
        layer("hazards"), layer("walls", walls.map((wall) => stamp("wall", wall))),
        shape("polyline", { id: "loop" }), layer("snakes"), layer("route"), layer("apples"), layer("heads")),
      layer("move"), layer("crash"));
  }

  stamp(layer, symbol, points) {
    fill(byId(layer), points.map((point) => stamp(symbol, point)));
  }

  // Each snake has an `id`, a `kind` that is its class, and a `body` from tail to head. It may have
  // a `paint`, a `letter`, and the body that comes `next`, which it has got `share` of the way to.
  // Later snakes lie on top. Returns where each head is drawn.
  drawSnakes(snakes, share = 0) {
    fill(byId("snakes"));
    fill(byId("heads"));
    return snakes.map((snake) => this.#drawSnake(snake, share));
  }

  // The line of a snake in motion. It runs on across a wrapped edge, and so off the board.
  #lineOf({ body, next }, share) {
    const moves = share > 0 && next && !isSamePoint(next.at(-1), body.at(-1));
    const points = [];
    for (const point of moves ? [...body, next.at(-1)] : body) {
      const near = points.length && this.isWrapped ? this.#copyNear(point, points.at(-1)) : point;
      if (!points.length || !isSamePoint(near, points.at(-1))) points.push(near);
    }
    if (!moves) return points;
    const tail = isSamePoint(next[0], body[0]) ? points[0] : partWay(points[0], points[1], share);
    return [tail, ...points.slice(1, -1), partWay(points.at(-2), points.at(-1), share)];
  }

  #copyNear({ x, y }, other) {
    return {
      x: x + this.width * Math.round((other.x - x) / this.width),
      y: y + this.height * Math.round((other.y - y) / this.height),
    };
  }

  // The translations that bring each part of a line back onto the board.
  #shiftsOf(points) {
    if (!this.isWrapped) return [null];
    const shift = (at, size) => -size * Math.floor((at + 0.5) / size);
    return [...new Set(points.flatMap(({ x, y }) => [-0.45, 0.45].map((reach) =>
      `translate(${shift(x + reach, this.width)} ${shift(y + reach, this.height)})`)))];
  }

  #drawSnake(snake, share) {
    const { id, kind, paint, letter } = snake;
    const points = this.#lineOf(snake, share);
    const head = points.at(-1);
    const neck = points.at(-2) ?? { x: head.x, y: head.y + 1 };
    const links = Math.min(points.length, snake.body.length) - 1;
    const shades = Math.min(BODY_SHADES, links);
    const startOf = (shade) =>
      shade === shades ? points.length - 1 : Math.floor((shade * links) / shades);
    const stretches = () => Array.from({ length: shades }, (_, shade) =>
      shape("polyline", {
        points: pointList(points.slice(startOf(shade), startOf(shade + 1) + 1)),
        style: { "--nearness": `${(100 * (shade + 1)) / shades}%` },
      }));
    // One cell behind the head, also while that glides.
    const collar = points.length > 2 && share > 0 && snake.next ? partWay(points.at(-3), neck, share) : neck;
    const copies = (content) =>
      this.#shiftsOf(points).map((transform) => shape("g", { transform }, content()));
    const style = paint ? { "--head": paint.colour, "--ink": paint.ink } : {};
    byId("snakes").append(shape("g", { id, class: `snake ${kind}`, style }, copies(() => [
      paint && shape("polyline", { class: "edge", points: pointList(points) }),
      stretches(),
      letter && points.length > 2 && shape("text", { x: collar.x, y: collar.y + 0.165 }, letter),
    ])));
    byId("heads").append(shape("g", { class: kind, style }, copies(() => facing(
      kind === "rival" ? "square-head" : "round-head", head, { x: head.x - neck.x, y: head.y - neck.y }))));
    return head;
  }
}

// The snakes of a solo game, given the bodies of those that live. The player lies on top.
const soloSnakes = (bodies, nextBodies = []) => bodies.map((body, snake) => {
  const id = ["player", "rival"][snake];
  return { id, kind: id, body, next: nextBodies[snake] };
}).reverse();
