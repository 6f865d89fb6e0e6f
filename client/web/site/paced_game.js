// Shows a game of a contest from its start, at a pace that people can follow. Fast bots finish
// one in milliseconds, and with slow ones it catches up and then follows them.

// A game that is known to be long is shown faster, so that it takes about this many seconds.
const PACED_SECONDS = 30;
const FASTEST_PACE = 2000;

// Each of these two takes the feed's messages, knows `steps` so far, and draws any that is not
// before the last one drawn.

class PacedBattle {
  pace = 7;
  #positions = [];

  constructor({ contest, game }) {
    this.seats = seatsOf(game.seats.map(({ name, looks }) => ({ spec: { name }, looks })));
    fill(byId("state"), element("ul", { id: "seats", class: "seats" }));
    this.board = new BattleBoard(contest.settings.ladder, this.seats);
  }

  get steps() {
    return this.#positions.length - 1;
  }

  add({ positions = [] }) {
    this.#positions.push(...positions.map((message) => readBattlePosition(message)));
  }

  draw(step, share) {
    const [before, position, next] = [-1, 0, 1].map((offset) => this.#positions[step + offset]);
    this.board.draw({ before, position, next, share });
    return `turn ${grouped(position.turn)}`;
  }

  outcome({ seats }) {
    return battleOutcomeChip(this.seats, seats.map(({ place }) => place));
  }
}

class PacedSoloGame {
  pace = 15;
  steps = 0;
  // The deltas that are yet to be shown, and how many moves of the first have been.
  #deltas = [];
  #movesShown = 0;
  #step = 0;

  constructor({ start }) {
    this.game = LiveSoloGame.from(start);
    this.board = new Board(this.game.setting);
    fill(byId("state"), element("dl", { id: "score", class: "score" }));
  }

  add({ deltas = [] }) {
    this.#deltas.push(...deltas);
    for (const delta of deltas) this.steps += this.#stepsOf(delta);
  }

  draw(step, share) {
    for (; this.#step < step; ++this.#step) {
      this.game = this.#next();
      if (++this.#movesShown < this.#stepsOf(this.#deltas[0])) continue;
      this.#deltas.shift();
      this.#movesShown = 0;
    }
    this.game.drawOn(this.board, share > 0 ? this.#next() : null, share);
    fill(byId("score"), this.game.figures());
    return "";
  }

  outcome({ score }) {
    return outcomeChip(outcomeOf(score));
  }

  // One that only ends the game moves no snake.
  #stepsOf({ snakes }) {
    return snakes[0].moves?.length ?? 1;
  }

  // Only in the last step of a delta does anything happen but a move.
  #next() {
    const [delta, index] = [this.#deltas[0], this.#movesShown];
    const isLast = index + 1 === this.#stepsOf(delta);
    const snakes = delta.snakes.map(({ moves = "", length }, snake) =>
      ({ moves: moves[index], length: isLast ? length : this.game.bodies[snake].length }));
    const score = { ...this.game.score, steps: figure(this.game.score.steps) + 1 };
    return this.game.after(isLast ? { ...delta, snakes } : { snakes, score });
  }
}

const nextFrame = () => new Promise((resolve) => { requestAnimationFrame(resolve); });

// Draws into #board, #state, #outcome and #progress, until the game is over or `signal` aborts.
// Before it draws, `begin` gets the feed's first message.
async function showPacedGame(path, id, begin, signal) {
  let [paced, record, hasEnded, failure] = [null, null, false, null];
  readFeed(`${path}/games/${id}/live`, (_, news) => {
    if (!paced) {
      begin(news);
      paced = news.start ? new PacedSoloGame(news) : new PacedBattle(news);
    }
    paced.add(news);
    record = news.game ?? record;
  }, signal).then(() => {
    hasEnded = true;
    // What is still to be shown is no longer live.
    if (paced && !signal?.aborted) fill(byId("outcome"), chip("open", "replay"));
  }, (error) => { failure = error; });
  let [clock, before, drawn] = [0, await nextFrame(), null];
  while (!signal?.aborted) {
    const now = await nextFrame();
    const seconds = Math.min((now - before) / 1000, 0.25);
    before = now;
    if (failure && !signal?.aborted) throw failure;
    if (!paced || signal?.aborted) continue;
    const pace = Math.min(Math.max(paced.pace, paced.steps / PACED_SECONDS), FASTEST_PACE);
    clock = Math.min(clock + seconds * pace, paced.steps);
    if (clock !== drawn) {
      const glides = pace <= FASTEST_GLIDING_SPEED && !prefersStillness();
      byId("progress").textContent = paced.draw(Math.floor(clock), glides ? clock % 1 : 0);
      drawn = clock;
    }
    if (hasEnded && clock === paced.steps) return void fill(byId("outcome"), paced.outcome(record));
  }
}

const playersOf = ({ seats }) => battleTitle(seats);

async function showLiveContestGame(path, id) {
  await showPacedGame(path, id, ({ contest, game }) => setPage(playersOf(game), contestLink(path, contest), [
    heading(playersOf(game), element("span", { id: "outcome" }, game.isLive && liveChip()), describeContest(contest)),
    element("main", { class: "game" },
      element("section", { class: "card stage live" }, emptyBoard()),
      element("aside", {}, element("section", { class: "card now" },
        element("p", { id: "progress", class: "label" }), element("div", { id: "state" })))),
  ]));
  document.querySelector(".now").append(link(`${path}/games/${id}`, "Watch the replay", "button primary"));
}
