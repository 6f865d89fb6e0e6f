// Draws the positions of a battle, and the state of each seat beside them.

// Reads the server's BattlePosition, with bodies from tail to head. So that a saved page stays
// small, battle_page.cc leaves out what follows from the position `before`.
function readBattlePosition(message, before) {
  const snakes = message.snakes.map(({ body, length, health = 0, cause }, seat) => {
    const cells = pointsOf(body);
    if (!body) return before.snakes[seat];
    if (length) cells.push(...before.snakes[seat].body.slice(1).reverse());
    while (cells.length < length) cells.push(cells.at(-1));
    return { body: cells.reverse(), health, cause };
  });
  const hazards = message.sameHazards ? before.hazards : pointsOf(message.hazards);
  return { turn: message.turn ?? 0, snakes, food: pointsOf(message.food), hazards };
}

// What is shown of each BattleBot. It bears its seat's number, as in the server's sentences.
function seatsOf(bots) {
  const paints = paintsOf(bots);
  return bots.map(({ spec }, seat) => ({ name: spec.name, letter: String(seat), paint: paints[seat] }));
}

// The way from one cell to the next, also across a wrapped edge.
function wayBetween(from, to) {
  const way = (distance) => (Math.abs(distance) > 1 ? -Math.sign(distance) : distance);
  return { x: way(to.x - from.x), y: way(to.y - from.y) };
}

class BattleBoard {
  // Also keeps the list #seats.
  constructor(rules, seats) {
    const { width, height } = rules;
    this.board = new Board({ width, height, isWrapped: modeOf(rules) === "wrapped" });
    this.seats = seats;
  }

  // The positions `before` and `next` are optional. The snakes are `share` of the way to the next.
  draw({ before, position, next, share = 0 }) {
    const snakes = [];
    const crashes = [];
    position.snakes.forEach(({ body, cause }, seat) => {
      const look = { id: `seat-${seat}`, ...this.seats[seat] };
      const [earlier, later] = [before?.snakes[seat], next?.snakes[seat]];
      if (!cause) {
        snakes.push({ ...look, kind: "seat", body, next: later && !later.cause ? later.body : null });
      } else if (earlier && !earlier.cause) {
        // For one turn, a snake that has died lies faded where it stood.
        snakes.unshift({ ...look, kind: "seat fallen", body: earlier.body });
        const head = earlier.body.at(-1);
        crashes.push(facing("fatal", head, wayBetween(head, body.at(-1))));
      }
    });
    this.board.drawSnakes(snakes, share);
    if (position === this.positionDrawn) return;
    if (position.hazards !== this.positionDrawn?.hazards) this.board.stamp("hazards", "hazard", position.hazards);
    this.positionDrawn = position;
    this.board.stamp("apples", "apple", position.food);
    fill(byId("crash"), crashes);
    fill(byId("seats"), position.snakes.map((snake, seat) => this.#seatItem(snake, this.seats[seat])));
  }

  #seatItem({ body, health, cause }, seat) {
    const style = { width: `${cause ? 0 : health}%`, "--head": seat.paint.colour };
    return element("li", { class: cause && "out", title: seat.name }, nameTag(seat),
      element("div", { class: "health" }, element("i", { style })),
      element("small", {}, cause ? DEATH_WORDS[cause]
        : [element("span", {}, `health ${health}`), " ", element("span", {}, `length ${body.length}`)]));
  }
}
