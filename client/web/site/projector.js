// The projector's page: one game after another, beside standings that turn their own pages.

const PROJECTED_ROWS = 12;
const PAGE_TURN_MS = 9000;
// The first page, which most people look for, stays this many times as long.
const FIRST_PAGE_TURNS = 2;
const LONGEST_GAME_MS = 75_000;
const RESULT_MS = 3000;

// Picks a game of the bots that have waited longest for the screen, and a live one if it can.
class GamePicker {
  #picks = 0;
  #entryShown = new Map();
  #gameShown = new Map();

  pick({ liveGames, games }) {
    const waited = ({ seats }) => Math.min(...seats.map(({ entry, user }) => (user ? this.#entryShown.get(entry) ?? 0 : this.#picks)));
    const candidates = [...liveGames, ...games.filter(({ hasReplay }) => hasReplay)];
    const shownAt = ({ id }) => this.#gameShown.get(id) ?? 0;
    const [game] = candidates.toSorted((one, other) =>
      shownAt(one) - shownAt(other) || figure(other.isLive) - figure(one.isLive) || waited(one) - waited(other));
    if (!game) return null;
    ++this.#picks;
    this.#gameShown = new Map(candidates.map((each) => [each.id, each === game ? this.#picks : shownAt(each)]));
    for (const { entry } of game.seats) this.#entryShown.set(entry, this.#picks);
    return game;
  }
}

class Projector {
  #table = new StandingsTable();
  #top = element("div");
  #arena = element("section", { class: "arena card" });
  #pageWords = element("p", { class: "muted page-words" });
  #standings = null;
  #turns = 0;
  #playing = [];

  constructor(path) {
    this.path = path;
  }

  take(standings) {
    const isFirst = this.#standings === null;
    this.#standings = standings;
    const { contest } = standings;
    fill(this.#top, heading(contest.settings.name, contestChip(contest), contestFacts(contest)));
    if (isFirst) this.#start(contest);
    this.#showStandings();
  }

  #start(contest) {
    document.body.classList.add("projector");
    setPage(contest.settings.name, contestLink(this.path, contest), element("main", {}, this.#arena,
      element("section", { class: "ranking" }, this.#top, element("div", { class: "card" }, this.#table.node, this.#pageWords))));
    if (document.fullscreenEnabled) {
      fill(byId("actions"), button(() => document.documentElement.requestFullscreen(), "Full screen"));
    }
    setInterval(() => { ++this.#turns; this.#showStandings(); }, PAGE_TURN_MS);
    this.#showGames();
  }

  #showStandings() {
    const { entries = [] } = this.#standings;
    const pages = Math.max(1, Math.ceil(entries.length / PROJECTED_ROWS));
    const page = Math.max(0, (this.#turns % (pages + FIRST_PAGE_TURNS - 1)) - (FIRST_PAGE_TURNS - 1));
    const first = page * PROJECTED_ROWS;
    const shown = entries.slice(first, first + PROJECTED_ROWS);
    this.#table.show(this.#standings, shown);
    this.#table.highlight(this.#playing);
    this.#pageWords.textContent = pages > 1 ? `${first + 1} to ${first + shown.length} of ${grouped(entries.length)}` : "";
  }

  async #showGames() {
    const picker = new GamePicker();
    while (this.#arena.isConnected) {
      try {
        const game = picker.pick(await loadGames(this.path, { pageSize: 20 }));
        if (game) await this.#showGame(game.id);
        else this.#showInvitation();
      } catch (error) {
        // The standings tell of a lost server, and any other game will do.
        if (!(error instanceof FeedError)) throw error;
      }
      await sleep(RESULT_MS);
    }
  }

  #showGame(id) {
    return showPacedGame(this.path, id, ({ game }) => {
      this.#playing = game.seats.map(({ entry }) => entry);
      this.#table.highlight(this.#playing);
      fill(this.#arena,
        element("div", { class: "title" }, element("h2", {}, element("bdi", {}, playersOf(game))),
          element("span", { id: "outcome" }, game.isLive ? liveChip() : chip("open", "replay")),
          element("span", { id: "progress", class: "muted" })),
        emptyBoard(), element("div", { id: "state" }));
    }, AbortSignal.timeout(LONGEST_GAME_MS));
  }

  #showInvitation() {
    const { contest } = this.#standings;
    fill(this.#arena, contest.isClosed ? emptyState("No game to show")
      : emptyState("Waiting for the first game", element("p", { class: "muted" }, "Enter your bot with"), entryCommand(contest)));
  }
}

function showProjectorPage(path) {
  const projector = new Projector(path);
  return followFeed(path, (_, standings) => projector.take(standings));
}
