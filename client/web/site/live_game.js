// A solo game that is still being played, and the page of a live session.

// A solo game at one step, which never changes.
class LiveSoloGame {
  constructor(setting, bodies, apples, score) {
    Object.assign(this, { setting, bodies, apples, score });
  }

  // From the server's GameState.
  static from({ position: { width, height, walls, snakes, apples }, score }) {
    const bodies = snakes.map(({ body }) => pointsOf(body).reverse());
    return new LiveSoloGame({ width, height, walls: pointsOf(walls) }, bodies, pointsOf(apples), score);
  }

  // Gives the game that a GameDelta leads to.
  after({ snakes, applesRemoved, applesAdded, score }) {
    const bodies = snakes.map(({ moves = "", length }, snake) => {
      const body = [...this.bodies[snake]];
      for (const letter of moves) {
        const [head, way] = [body.at(-1), directionOf(letter)];
        body.push({ x: head.x + way.x, y: head.y + way.y });
      }
      return body.slice(-length);
    });
    const removed = pointsOf(applesRemoved);
    const kept = this.apples.filter((apple) => !removed.some((gone) => isSamePoint(apple, gone)));
    return new LiveSoloGame(this.setting, bodies, [...kept, ...pointsOf(applesAdded)], score);
  }

  // The snakes may have got `share` of the way to the `next` game.
  drawOn(board, next, share) {
    board.drawSnakes(soloSnakes(this.bodies, next?.bodies), share);
    board.stamp("apples", "apple", this.apples);
  }

  figures() {
    const item = (name, value) =>
      element("div", {}, element("dt", { class: "label" }, name), element("dd", { "data-figure": name }, grouped(value)));
    return [item("Apples", figure(this.score.apples)), item("Length", this.bodies[0].length),
      item("Step", figure(this.score.steps))];
  }
}

const emptyBoard = () => shape("svg", { id: "board", role: "img", "aria-label": "The board" });

async function showSessionPage(watchId) {
  const path = `/watch/${watchId}`;
  let [game, board] = [null, null];
  await followFeed(path, (_, { snapshot, delta }) => {
    if (snapshot) {
      setPage("A live game", [], [
        heading("A live game", element("span", { id: "outcome" }), describeRules(snapshot.rules)),
        element("main", { class: "game" },
          element("section", { class: "card stage live" }, emptyBoard()),
          element("aside", {}, element("section", { class: "card now" }, element("dl", { class: "score", id: "score" })))),
      ]);
      game = LiveSoloGame.from(snapshot.state);
      board = new Board(game.setting);
    } else {
      game = game.after(delta);
    }
    game.drawOn(board);
    fill(byId("score"), game.figures());
    const outcome = outcomeOf(game.score);
    fill(byId("outcome"), outcome === "in_progress" ? liveChip() : outcomeChip(outcome));
  });
  document.querySelector(".now").append(link(`${path}/replay`, "Watch the replay", "button primary"));
}
