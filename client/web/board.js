// Draws a Recording into the board's SVG, where a cell is one unit and its centre is at (x, y).

// A body fades toward its tail in this many shades, so that a crowded board can be followed.
const BODY_SHADES = 24;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(byId("board").namespaceURI, tag);
  node.append(...children);
  return setAttributes(node, attributes);
}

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

// Places a symbol that is drawn at the origin, facing right.
function facing(point, { x, y }) {
  return `translate(${point.x} ${point.y}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
}

class Board {
  constructor(recording) {
    const { width, height, walls } = recording.data;
    this.recording = recording;
    this.pointOf = (cell) => ({ x: cell % width, y: Math.floor(cell / width) });
    // The margin has room for the mark of a move off the board.
    const margin = 0.3;
    const viewBox = [-0.5 - margin, -0.5 - margin, width + 2 * margin, height + 2 * margin];
    setAttributes(byId("board"), { viewBox: viewBox.join(" ") });
    setAttributes(byId("ground"), { width, height });
    byId("walls").replaceChildren(...this.#stamps("wall", walls));
  }

  // `share` is how far the snakes have got with the next move, from 0 to below 1.
  draw(step, share) {
    const bodies = this.recording.bodiesAt(step);
    const next = share > 0 ? this.recording.bodiesAt(step + 1) : bodies;
    byId("heads").replaceChildren();
    const [head] = ["player", "rival"].map((id, snake) =>
      this.#drawSnake(byId(id), bodies[snake], next[snake], share));
    this.#drawRoute(step, head);
    this.#drawMove(step, head);
    if (step === this.stepDrawn) return;
    this.stepDrawn = step;
    byId("apples").replaceChildren(...this.#stamps("apple", this.recording.applesAt(step)));
    const loop = this.recording.loopAt(step);
    if (loop === this.loopDrawn) return;
    this.loopDrawn = loop;
    byId("loop").setAttribute("points", pointList(loop.map(this.pointOf)));
  }

  #stamps(symbol, cells) {
    return cells.map((cell) => shape("use", { href: `#${symbol}`, ...this.pointOf(cell) }));
  }

  // Returns where the head is drawn.
  #drawSnake(group, body, nextBody, share) {
    if (!body) return group.replaceChildren();
    const points = Array.from(body, this.pointOf);
    if (nextBody && nextBody.at(-1) !== body.at(-1)) {
      points.push(partWay(points.at(-1), this.pointOf(nextBody.at(-1)), share));
      if (nextBody.length === body.length) points[0] = partWay(points[0], points[1], share);
    }
    const links = points.length - 1;
    const shades = Math.min(BODY_SHADES, body.length - 1);
    const startOf = (shade) =>
      shade === shades ? links : Math.floor((shade * (body.length - 1)) / shades);
    const stretches = Array.from({ length: shades }, (_, shade) =>
      shape("polyline", {
        points: pointList(points.slice(startOf(shade), startOf(shade + 1) + 1)),
        style: `--nearness: ${(100 * (shade + 1)) / shades}%`,
      }));
    const [neck, head] = points.slice(-2);
    const transform = facing(head, { x: head.x - neck.x, y: head.y - neck.y });
    group.replaceChildren(...stretches);
    byId("heads").append(shape("use", { href: `#${group.id}-head`, transform }));
    return head;
  }

  #drawRoute(step, head) {
    const { cells, wasKept } = this.recording.routeAt(step);
    const points = cells.map(this.pointOf);
    const jumps = [];
    // From the second move, since the first has its arrow.
    for (let i = 1; wasKept && i + 1 < points.length; ++i) {
      if (this.recording.reasonAt(step + i) !== "shortcut") continue;
      jumps.push(shape("use", { href: "#shortcut", ...partWay(points[i], points[i + 1], 0.5) }));
    }
    const line = points.length ? pointList([head, ...points.slice(1)]) : "";
    byId("route").replaceChildren(shape("polyline", { points: line }), ...jumps);
  }

  #drawMove(step, head) {
    const { steps, stepsMoved } = this.recording.data;
    const mark = (symbol, direction) =>
      shape("use", { href: `#${symbol}`, transform: facing(head, direction) });
    const move = this.recording.moveAt(step);
    const marks = [];
    if (move?.overruled) marks.push(mark("overruled", move.overruled));
    if (move) marks.push(mark(isCautious(move.reason) ? "cautious" : "planned", move.direction));
    byId("move").replaceChildren(...marks);
    byId("move").classList.toggle("unexplained", !move?.reason);
    const hasDied = step > stepsMoved;
    byId("crash").replaceChildren(
      ...(hasDied ? [mark("fatal", this.recording.moveAt(steps - 1).direction)] : []));
  }
}

const isCautious = (reason) => reason === "stall" || reason === "veto";
