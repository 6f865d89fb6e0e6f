// A contest's standings, as a table that changes in place.

// How long a row takes to slide to its new rank.
const SLIDE_MS = 700;

// A browser would take a name of dots for a folder. The server drops the space.
const contestPath = (name) => `/contests/${encodeURIComponent(/^\.\.?$/.test(name) ? ` ${name}` : name)}`;

const describeContest = ({ settings: { solo, ladder } }) => (ladder
  ? `Ladder of battles: ${describeBattleRules(ladder)}`
  : `Solo contest: ${counted(solo.games, "game")} on ${describeRules(solo.rules)}`);

const contestChip = ({ isClosed, liveGames }) =>
  (isClosed ? chip("open", "closed") : liveGames ? liveChip() : chip("good", "open"));

const dateOf = (seconds) => new Date(1000 * figure(seconds))
  .toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

// On a server without tokens, an entry's user is its own name.
const userOf = ({ name, user }) =>
  (user ? user.toLowerCase() !== name.toLowerCase() && user : "built in");

function entryName(entry, href) {
  const style = channelsOf(entry.looks?.color) ? { background: entry.looks.color } : {};
  const name = element("bdi", {}, entry.name);
  return element("div", { class: "entry" },
    entry.ladder && element("i", { class: "swatch", style }),
    element("div", {}, href ? link(href, name) : name,
      element("small", {}, element("bdi", {}, userOf(entry) || null),
        entry.user && entry.isActive && element("span", { class: "active" }, entry.ladder ? "connected" : "playing"))));
}

function rankCell({ rank, bestRank, worstRank }) {
  const isUnsure = bestRank !== worstRank;
  return [element("strong", {}, rank ? grouped(rank) : "\u2013"),
    isUnsure && element("small", {}, `${grouped(bestRank)}\u2013${grouped(worstRank)}`)];
}

// Gives a function that draws a figure and its interval, on a scale that holds all of `values`.
function intervalPlotter(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = 0.15 * (high - low) || 1;
  const place = (value) => Math.max(0, Math.min(100, (100 * (value - low + margin)) / (high - low + 2 * margin)));
  const at = (value) => `${place(value).toFixed(1)}%`;
  return (value, [from, to] = [value, value]) => value !== undefined &&
    element("span", { class: "interval", "aria-hidden": true, style: { "--from": at(from), "--to": at(to), "--at": at(value) } });
}

function eloCell({ elo, eloInterval }) {
  if (elo === undefined) return muted("unrated");
  return eloInterval ? estimate(elo, ends(eloInterval), signed) : element("strong", {}, signed(elo));
}

// Each column has a heading, a class that says on which screens it fits, and an entry's cell.
function figureColumns({ settings }, entries) {
  if (settings.ladder) {
    const plot = intervalPlotter(entries.map(({ ladder }) => ladder.elo).filter((elo) => elo !== undefined));
    return [
      { heading: "Elo", kind: "main", cell: ({ ladder }) => eloCell(ladder) },
      { heading: "", kind: "plot", cell: ({ ladder }) => plot(ladder.elo, ends(ladder.eloInterval)) },
      { heading: "Won \u2013 drawn \u2013 lost", kind: "wide", cell: ({ ladder }) => recordCell(ladder) },
      { heading: "Games", kind: "minor", cell: ({ games, ladder: { missedMoves } }) =>
        [grouped(figure(games)), missedMoves && element("small", { class: "fault" }, counted(figure(missedMoves), "missed move"))] },
    ];
  }
  const planned = settings.solo.games;
  // A phone has room for only one of apples and steps, and so shows the one that decides the lead.
  const stepsDecide = entries[0]?.solo.fillRate === 1;
  return [
    { heading: "Filled", kind: "main", cell: ({ solo }) => estimate(figure(solo.fillRate), ends(solo.fillRateInterval), percent) },
    { heading: "Apples", kind: stepsDecide ? "wide" : "main", cell: ({ solo }) => estimate(figure(solo.apples), ends(solo.applesInterval), tenths) },
    { heading: "Steps to fill", kind: stepsDecide ? "main" : "wide", cell: ({ solo }) =>
      (solo.steps === undefined ? muted("\u2013") : estimate(solo.steps, ends(solo.stepsInterval), tenths)) },
    { heading: "Games", kind: "minor", cell: ({ games, solo: { forfeits } }) => [
      figure(games) < planned ? `${grouped(figure(games))} of ${grouped(planned)}` : grouped(planned),
      forfeits && element("small", { class: "fault" }, counted(figure(forfeits), "forfeit"))] },
  ];
}

class StandingsTable {
  #rows = new Map();
  #body = element("tbody");
  #head = element("thead");

  // With the `path` of the contest, each name links to its entry.
  constructor(path) {
    this.path = path;
    this.node = element("table", { class: "standings", "aria-label": "Standings" }, this.#head, this.#body);
  }

  // Shows `shown`, which are some of the entries. Only cells that differ are replaced, so that a
  // click or the keyboard's focus survives.
  show({ contest, entries = [] }, shown = entries) {
    const columns = [
      { heading: "#", kind: "place", cell: rankCell },
      { heading: "Bot", kind: "who", cell: (entry) => entryName(entry, this.path && `${this.path}/entries/${entry.id}`) },
      ...figureColumns(contest, entries),
    ];
    fill(this.#head, element("tr", {}, columns.map(({ heading, kind }) => element("th", { scope: "col", class: kind }, heading))));
    const tops = new Map([...this.#rows.values()].map((row) => [row, row.offsetTop]));
    this.#rows = new Map(shown.map((entry) => [entry.id, this.#updatedRow(entry, columns)]));
    const rows = [...this.#rows.values()];
    for (const row of tops.keys()) if (!rows.includes(row)) row.remove();
    rows.forEach((row, place) => {
      if (this.#body.children[place] !== row) this.#body.insertBefore(row, this.#body.children[place] ?? null);
    });
    if (prefersStillness()) return;
    const shifts = rows.map((row) => (tops.get(row) ?? row.offsetTop) - row.offsetTop);
    rows.forEach((row, place) => shifts[place] &&
      row.animate({ translate: [`0 ${shifts[place]}px`, "0 0"] }, { duration: SLIDE_MS, easing: "ease-in-out" }));
  }

  highlight(entryIds) {
    for (const [id, row] of this.#rows) row.classList.toggle("chosen", entryIds.includes(id));
  }

  #updatedRow(entry, columns) {
    const row = this.#rows.get(entry.id) ?? element("tr");
    row.classList.toggle("built-in", !entry.user);
    columns.forEach(({ kind, cell }, place) => {
      const fresh = element("td", { class: kind }, cell(entry));
      const old = row.children[place];
      if (!old) row.append(fresh);
      else if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    });
    return row;
  }
}

// The table of `contest standings --format csv`, which a test holds it to. A spreadsheet would run
// text that begins as a formula does, so that gets a ' before it.
function standingsCsv({ contest, entries = [] }) {
  const text = (value = "") => `"${value.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const withEnds = (name, value, interval) =>
    ({ [name]: value, [`${name}_low`]: ends(interval)?.[0], [`${name}_high`]: ends(interval)?.[1] });
  const rowOf = ({ rank, name, user, games, bestRank, worstRank, id, builtIn, isActive = false, ladder = {}, solo = {} }) => ({
    rank, name: text(name), user: text(user), games: figure(games), best_rank: bestRank, worst_rank: worstRank,
    id, built_in: text(builtIn?.name), is_active: isActive,
    ...(contest.settings.ladder ? {
      wins: figure(ladder.wins), draws: figure(ladder.draws), losses: figure(ladder.losses),
      ...withEnds("elo", ladder.elo, ladder.eloInterval), missed_moves: figure(ladder.missedMoves),
    } : {
      filled: figure(solo.filled), ...withEnds("fill_rate", figure(solo.fillRate), solo.fillRateInterval),
      ...withEnds("apples", figure(solo.apples), solo.applesInterval),
      ...withEnds("steps", solo.steps, solo.stepsInterval), forfeits: figure(solo.forfeits),
    }),
  });
  return [Object.keys(rowOf({})), ...entries.map((entry) => Object.values(rowOf(entry)))]
    .map((cells) => `${cells.join(",")}\n`).join("");
}
