// The part of a report for one file of battles.

import { letterTag, nameTag, paintsOf } from "../common/colours.js";
import { card, element, muted, note } from "../common/dom.js";
import { estimate, RECORD_HEADING, recordCell, table } from "../common/tables.js";
import { capitalized, counted, DEATH_WORDS, figure, grouped, signed, tenths } from "../common/words.js";
import { BOX_WORDS, boxPlot } from "./distributions.js";
import { entrantOf, folded, rankedName, shareCell } from "./entrants.js";

/** @param {Battler} battler */
function eloCell({ number, summary: { elo, eloInterval } }) {
  if (number === 0) return muted("0, the baseline");
  return elo === undefined ? muted("met no bot") : estimate(elo, eloInterval, signed);
}

/** @param {Battler[]} battlers @param {pages.ReportedBattles} battles */
const ratingsCard = (battlers, { summary: { turns = {}, partial, games }, conclusions = [] }) => card(
  "Ratings", "Elo points above the first bot, from who outlived whom, with 95% intervals.",
  table("Ratings", battlers, [
    ["Bot", (battler, place) => rankedName(battler, battlers.length > 1 && place + 1)],
    [RECORD_HEADING, ({ summary }) => recordCell(summary)],
    ["Elo", eloCell],
  ]),
  folded(element("ul", { class: "verdicts" },
    conclusions.map((words) => element("li", { class: words.startsWith("Beware") && "note" }, words))), "verdicts"),
  element("p", { class: "muted" },
    `A battle lasted ${tenths(turns.mean)} turns on average, from ${grouped(turns.min)} to ${grouped(turns.max)}.`),
  partial && note(`The run was cut short after ${counted(games, "game")}.`));

/** @param {Battler[]} battlers @param {v1.HeadToHead[]} pairs */
function headToHeadCard(battlers, pairs) {
  const records = new Map(pairs.flatMap(({ first = 0, second, firstAhead, tied, secondAhead }) => [
    [`${first} ${second}`, [firstAhead, tied, secondAhead].map(figure)],
    [`${second} ${first}`, [secondAhead, tied, firstAhead].map(figure)],
  ]));
  /** @param {number[]} record */
  const cell = ([ahead, tied, behind]) => {
    const share = (ahead + tied / 2) / (ahead + tied + behind);
    const style =
      { "--tint": `var(${share < 0.5 ? "--bad" : "--accent"})`, "--strength": `${60 * Math.abs(share - 0.5)}%` };
    return element("div", { style }, element("strong", {}, `${grouped(100 * share)}%`),
      element("small", {}, [ahead, tied, behind].map((games) => grouped(games)).join("\u2013")));
  };
  /** @type {Column<Battler>[]} */
  const columns = battlers.map((other) => [element("span", { title: other.name }, letterTag(other)),
    ({ number }) => records.has(`${number} ${other.number}`) && cell(records.get(`${number} ${other.number}`))]);
  return card("Head to head", "How often the bot of a row outlived that of a column, with a tie as a half.",
    element("div", { class: "scrolls", tabindex: 0 },
      table("Head to head", battlers, [["Bot", nameTag], ...columns], "matrix")));
}

/** @param {Battler[]} battlers */
function deathsCard(battlers) {
  // Without a cause, of all.
  /** @param {Battler} battler @param {string} [cause] */
  const deathsOf = ({ summary }, cause) =>
    summary.deaths.reduce((sum, count) => sum + figure((cause ?? count.cause) === count.cause && count.games), 0);
  const gamesOf = (/** @type {Battler} */ { summary }) =>
    figure(summary.wins) + figure(summary.draws) + figure(summary.losses);
  /** @type {Column<Battler>[]} */
  const columns = Object.keys(DEATH_WORDS).filter((cause) => battlers.some((one) => deathsOf(one, cause)))
    .map((cause) => [capitalized(DEATH_WORDS[cause]), (one) => shareCell(deathsOf(one, cause), gamesOf(one))]);
  return card("Deaths", "How many of a bot's snakes ended each way.", folded(table("Deaths", battlers,
    [["Bot", nameTag], ["Survived", (one) => shareCell(gamesOf(one) - deathsOf(one), gamesOf(one), "filled")],
      ...columns])));
}

/** @param {Battler[]} battlers */
function answersCard(battlers) {
  const milliseconds = (micros = 0) => `${grouped(micros / 1000, 2)} ms`;
  const custom = battlers.filter(({ summary }) => summary.latency || summary.missedMoves)
    .map((one) => ({ ...one, ...one.summary }));
  return custom.length > 0 && card("Time for a move", "Where a bot was late or failed, its last move was repeated.",
    folded(table("Time for a move", custom, [
      ["Bot", nameTag],
      ["Mean", ({ latency }) => milliseconds(figure(latency?.totalMicros) / (figure(latency?.moves) || 1))],
      ["Slowest", ({ latency }) => milliseconds(figure(latency?.maxMicros))],
      ["Late", ({ missedMoves }) => grouped(missedMoves?.late)],
      ["Failed", ({ missedMoves }) => grouped(missedMoves?.failed)],
    ])));
}

/** @param {pages.ReportedBattles} battles */
export function battleCards(battles) {
  const { run, summary, order } = battles;
  const paints = paintsOf(run.bots);
  const battlers = order.map((number) =>
    ({ ...entrantOf(number, run.bots[number].spec.name, paints[number]), summary: summary.bots[number] }));
  return [
    ratingsCard(battlers, battles),
    battlers.length > 2 && headToHeadCard(battlers, summary.pairs ?? []),
    deathsCard(battlers),
    card("Length at the end", BOX_WORDS,
      boxPlot(battlers.filter((one) => one.summary.length), (one) => one.summary.length, "segments")),
    answersCard(battlers),
  ];
}
