// A contest's standings, as a table that changes in place.

import { channelsOf } from "../common/colours.js";
import { element, muted, prefersStillness, refill } from "../common/dom.js";
import { estimate, RECORD_HEADING, recordCell, table } from "../common/tables.js";
import { counted, ends, figure, grouped, percent, signed, tenths } from "../common/words.js";
import { describeEntrant } from "./contest_words.js";
import { link, tile } from "./frame.js";

// How long a row takes to slide to its new rank.
const SLIDE_MS = 700;

/** @param {v1.ContestEntry} entry @param {string} [path] */
function nameCell(entry, path) {
  const style = channelsOf(entry.looks?.color) ? { background: entry.looks.color } : {};
  const name = element("bdi", {}, entry.name);
  return element("div", { class: "entry" },
    !entry.solo && element("i", { class: "swatch", style }),
    element("div", {}, path ? link(`${path}/entries/${entry.id}`, name) : name,
      element("small", {}, element("bdi", {}, describeEntrant(entry) || null),
        entry.user && entry.isActive && element("span", { class: "active" }, entry.solo ? "playing" : "connected"))));
}

/** @param {v1.ContestEntry} entry */
const rankCell = ({ rank, bestRank, worstRank, ladder }) => [element("strong", {}, rank ? grouped(rank) : "\u2013"),
  element("small", {},
    rank ? bestRank !== worstRank && `${grouped(bestRank)}\u2013${grouped(worstRank)}` : ladder && "unranked")];

// Draws a rating and its interval, on a scale from `low` to `high`.
/** @param {v1.LadderFigures} figures */
function intervalPlot({ elo, eloInterval }, low = 0, high = 0) {
  const margin = 0.15 * (high - low) || 1;
  const at = (value = 0) =>
    `${Math.max(0, Math.min(100, (100 * (value - low + margin)) / (high - low + 2 * margin))).toFixed(1)}%`;
  const [from, to] = ends(eloInterval) ?? [elo, elo];
  return elo !== undefined &&
    element("span",
      { class: "interval", "aria-hidden": true, style: { "--from": at(from), "--to": at(to), "--at": at(elo) } });
}

/** @param {v1.LadderFigures} figures */
function eloCell({ elo, eloInterval }) {
  if (elo === undefined) return muted("unrated");
  return eloInterval ? estimate(elo, eloInterval, signed) : element("strong", {}, signed(elo));
}

/** @param {string} count @param {string} thing */
const faults = (count, thing) => count && element("small", { class: "fault" }, counted(count, thing));

// A column's class says on which screens it fits.
/** @param {v1.Standings} standings @returns {Column<v1.ContestEntry>[]} */
function figureColumns({ contest: { settings }, entries }) {
  if (entries[0]?.final) {
    return [
      ["Points", ({ final }) => element("strong", {}, figure(final.points)), "main"],
      [RECORD_HEADING, ({ final }) => recordCell(final), "wide"],
      ["Games", ({ games, final }) =>
        [grouped(games), faults(final.forfeits, "forfeit"), faults(final.missedMoves, "missed move")], "minor"],
    ];
  }
  if (settings.ladder) {
    const ratings = entries.flatMap(({ ladder }) => ladder.elo ?? []);
    const scale = [Math.min(...ratings), Math.max(...ratings)];
    return [
      ["At least", ({ ladder: { eloFloor } }) =>
        (eloFloor === undefined ? muted("\u2013") : element("strong", {}, signed(eloFloor))), "main"],
      ["Elo", ({ ladder }) => eloCell(ladder), "main"],
      [null, ({ ladder }) => intervalPlot(ladder, ...scale), "plot"],
      [RECORD_HEADING, ({ ladder }) => recordCell(ladder), "wide"],
      ["Games", ({ games, ladder }) => [grouped(games), faults(ladder.missedMoves, "missed move")], "minor"],
    ];
  }
  const planned = settings.solo.games;
  return [
    ["Filled", ({ solo }) => estimate(solo.fillRate, solo.fillRateInterval, percent), "main"],
    ["Apples", ({ solo }) => estimate(solo.apples, solo.applesInterval, tenths), "wide"],
    ["Steps to fill", ({ solo }) =>
      (solo.steps === undefined ? muted("\u2013") : estimate(solo.steps, solo.stepsInterval, tenths)), "wide"],
    // A phone has room for only one of those two. Entries that fill every board eat the same.
    ["Then", ({ solo }) => [element("strong", {}, tenths(solo.fillRate === 1 ? solo.steps : solo.apples)),
      element("small", {}, solo.fillRate === 1 ? "steps" : "apples")], "narrow"],
    ["Games", ({ games, solo }) =>
      [figure(games) < planned && `${grouped(games)} of `, grouped(planned), faults(solo.forfeits, "forfeit")],
        "minor"],
  ];
}

/** @param {v1.Contest} contest @param {v1.ContestEntry} entry */
export const figureTiles = (contest, entry) => figureColumns({ contest, entries: [entry] })
  .map(([name, cell, kind]) => !/plot|narrow/.test(kind) && tile(name, cell(entry, 0)));

// Shows the rows `shown`, and marks the `chosen` ids. With the contest's `path`, names link to their entries.
/** @param {Element} holder @param {v1.Standings} standings
 * @param {{path?: string, shown?: v1.ContestEntry[], chosen?: number[]}} options */
export function showStandings(holder, { contest, entries = [] }, { path, shown = entries, chosen = [] }) {
  const rows = () => [...holder.querySelectorAll(/** @type {"tr"} */ ("tbody tr"))];
  const tops = new Map(rows().map((row) => [row.dataset.key, row.offsetTop]));
  refill(holder, table("Standings", shown,
    [["#", rankCell, "place"], ["Bot", (entry) => nameCell(entry, path), "who"],
      ...figureColumns({ contest, entries })], "standings",
    ({ id, user }) => ({ "data-key": id, class: `${user ? "" : "built-in"} ${chosen.includes(id) ? "chosen" : ""}` })));
  if (prefersStillness()) return;
  const shifts = new Map(rows().map((row) => [row, (tops.get(row.dataset.key) ?? row.offsetTop) - row.offsetTop]));
  for (const [row, shift] of shifts) {
    if (shift) row.animate({ translate: [`0 ${shift}px`, "0 0"] }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
}

// The table of `contest standings --format csv`, which a test holds it to.
/** @param {v1.Standings} standings */
export function standingsCsv({ contest, entries = [], usersWithoutEntry = [] }) {
  // A spreadsheet would run text that begins as a formula does, so that gets a ' before it.
  const text = (value = "") => `"${value.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  /** @type {(name: string, value: number, interval: v1.Interval) => object} */
  const withEnds = (name, value, interval) =>
    ({ [name]: value, [`${name}_low`]: ends(interval)?.[0], [`${name}_high`]: ends(interval)?.[1] });
  /** @param {v1.ContestEntry} entry */
  const rowOf =
    ({ rank, name, user, games, bestRank, worstRank, id, builtIn, isActive = false, ladder = {}, solo = {} }) => ({
    rank, name: text(name), user: text(user), games: figure(games), best_rank: bestRank, worst_rank: worstRank,
    id, built_in: text(builtIn?.name), is_active: isActive,
    ...(contest.settings.ladder ? {
      wins: figure(ladder.wins), draws: figure(ladder.draws), losses: figure(ladder.losses),
      ...withEnds("elo", ladder.elo, ladder.eloInterval), missed_moves: figure(ladder.missedMoves),
        elo_floor: ladder.eloFloor,
    } : {
      filled: figure(solo.filled), ...withEnds("fill_rate", figure(solo.fillRate), solo.fillRateInterval),
      ...withEnds("apples", figure(solo.apples), solo.applesInterval),
      ...withEnds("steps", solo.steps, solo.stepsInterval), forfeits: figure(solo.forfeits),
    }),
  });
  const rows = [...entries, ...usersWithoutEntry.map((user) => ({ user }))];
  return [Object.keys(rowOf({})), ...rows.map((entry) => Object.values(rowOf(entry)))]
    .map((cells) => `${cells.join(",")}\n`).join("");
}
