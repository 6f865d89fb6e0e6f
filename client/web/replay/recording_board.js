// Draws a Recording on the board, with the plans of its bot, and explains them in the legend.

class RecordingBoard {
  constructor(recording) {
    const { width, height, walls } = recording.data;
    this.recording = recording;
    this.board = new Board({ width, height, walls: walls.map(recording.pointOf) });
  }

  // `share` is how far the snakes have got with the next move, from 0 to below 1.
  draw(step, share) {
    const { recording, board } = this;
    const bodiesAt = (at) => recording.bodiesAt(at).map((body) => Array.from(body, recording.pointOf));
    const head = board.drawSnakes(
      soloSnakes(bodiesAt(step), share > 0 ? bodiesAt(step + 1) : []), share).at(-1);
    this.#drawRoute(step, head);
    this.#drawMove(step, head);
    if (step === this.stepDrawn) return;
    this.stepDrawn = step;
    board.stamp("apples", "apple", recording.applesAt(step).map(recording.pointOf));
    const loop = recording.loopAt(step);
    if (loop === this.loopDrawn) return;
    this.loopDrawn = loop;
    byId("loop").setAttribute("points", pointList(loop.map(recording.pointOf)));
  }

  #drawRoute(step, head) {
    const { cells, wasKept } = this.recording.routeAt(step);
    const points = cells.map(this.recording.pointOf);
    const jumps = [];
    // From the second move, since the first has its arrow.
    for (let i = 1; wasKept && i + 1 < points.length; ++i) {
      if (this.recording.reasonAt(step + i) !== "shortcut") continue;
      jumps.push(stamp("shortcut", partWay(points[i], points[i + 1], 0.5)));
    }
    const line = points.length ? pointList([head, ...points.slice(1)]) : "";
    fill(byId("route"), shape("polyline", { points: line }), jumps);
  }

  #drawMove(step, head) {
    const { steps, stepsMoved } = this.recording.data;
    const move = this.recording.moveAt(step);
    fill(byId("move"),
      move?.overruled && facing("overruled", head, move.overruled),
      move && facing(isCautious(move.reason) ? "cautious" : "planned", head, move.direction));
    byId("move").classList.toggle("unexplained", !move?.reason);
    fill(byId("crash"),
      step > stepsMoved && facing("fatal", head, this.recording.moveAt(steps - 1).direction));
  }

  // Lists only what this game has.
  legend() {
    const { data, reasons } = this.recording;
    const codes = new Set();
    for (let step = 0; step < data.steps; ++step) codes.add(reasons(step));
    const has = (reason) => codes.has(REASONS.indexOf(reason));
    const hasOverruled = Math.max(...codes) > OVERRULED_CODE;
    const hasPaths = (paths) => paths.some(([, count]) => count > 0);
    const symbol = (name, x = 0, kind = null) => shape("use", { href: `#${name}`, x, class: kind });
    const line = (kind, d) => shape("path", { class: kind, d });
    return [
      hasPaths(data.loops) && legendItem(line("loop", "M-0.7,0.3h0.5v-0.6h0.5v0.6h0.4"), "The bot's loop",
        "A round trip through every cell. A snake that keeps to it is never trapped.", "loop"),
      hasPaths(data.routes) && legendItem(line("route", "M-0.7,0h1.4"), "Planned route", null, "route"),
      legendItem(symbol("planned", -0.8, !data.isBuiltIn && "unexplained"), "Next move", null, "move"),
      has("shortcut") && legendItem(symbol("shortcut"), "Shortcut", "Skips a part of the loop"),
      has("stall") && legendItem(symbol("cautious", -0.8), "Stall", "A move that heads for no apple"),
      (has("veto") || hasOverruled) && legendItem(symbol("cautious", -0.8), "Veto",
        "A safety check chose this move in place of the bot's own"),
      hasOverruled && legendItem(symbol("overruled", -0.8), "Overruled wish", "Where the bot wanted to go"),
      data.snakes.length > 1 && legendItem(symbol("square-head", 0, "rival"), "The rival"),
      data.walls.length > 0 && legendItem(symbol("wall"), "Wall", "As deadly as the edge"),
      data.steps > data.stepsMoved && legendItem(symbol("fatal", -0.52), "Crash", "The move that lost the game"),
    ];
  }
}
