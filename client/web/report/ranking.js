// Who did best, and how the games ended.

import { nameTag } from "../common/colours.js";
import { card, element, muted, note } from "../common/dom.js";
import { estimate, table } from "../common/tables.js";
import { capitalized, counted, figure, grouped, OUTCOME_WORDS, outcomeOf, percent, tenths } from "../common/words.js";
import { folded, pairingOf, rankedName, shareCell } from "./entrants.js";

/** @param {v1.Distribution} [values] */
const meanCell = (values) => (values ? estimate(values.mean, values.meanInterval, tenths) : muted("none filled"));

/** @param {Entrant[]} entrants @param {v1.CompareResponse} [comparison] */
const rankingNotes = (entrants, comparison) => [
  entrants.map(({ file, summary, plannedGames }) =>
    summary.partial &&
      note(`${file} is partial: it has ${grouped(summary.games)} of ${counted(plannedGames, "planned game")}.`)),
  comparison?.summaries.some(({ partial }) => partial) && note("The ranking and the paired differences use the " +
    `${counted(comparison.summaries[0].games, "seed")} that all bots played. The other charts use every game.`),
  !comparison && entrants.length > 1 &&
    note("No seed is in all of these files, so the bots are neither ranked nor paired. " +
    "They are in the order of their own figures."),
];

/** @param {Entrant[]} entrants @param {v1.CompareResponse} [comparison] */
export function rankingCard(entrants, comparison) {
  const rows = entrants.map((entrant) =>
    ({ ...entrant, summary: comparison?.summaries[entrant.number] ?? entrant.summary }));
  const verdicts = comparison && entrants.slice(1).map((entrant, above) =>
    element("li", {}, muted(`${above + 1} against ${above + 2}: `),
      pairingOf(comparison, entrants[above], entrant).explanation));
  return card(
    comparison ? "Ranking" : "Results",
    `${comparison ? "By filled boards, then apples, then fewer steps. " : ""}Under each mean is its 95% interval.`,
    table("Results", rows, [
      ["Bot", (row, place) => rankedName(row, comparison && place + 1, !row.name.includes(row.file) && row.file)],
      ["Games", ({ summary }) => element("strong", {}, grouped(summary.games))],
      ["Boards filled", ({ summary }) => estimate(summary.fillRate, summary.fillRateInterval, percent)],
      ["Apples", ({ summary }) => meanCell(summary.apples)],
      ["Steps to fill", ({ summary }) => meanCell(summary.filledSteps)],
    ]),
    verdicts && folded(element("ul", { class: "verdicts" }, verdicts), "verdicts"),
    rankingNotes(entrants, comparison));
}

/** @param {Entrant[]} entrants */
export function outcomesCard(entrants) {
  /** @param {Entrant} entrant @param {string} outcome */
  const gamesOf = ({ summary }, outcome) =>
    figure(summary.outcomes.find((count) => outcomeOf(count) === outcome)?.games);
  /** @type {Column<Entrant>[]} */
  const columns = Object.keys(OUTCOME_WORDS).filter((outcome) => entrants.some((one) => gamesOf(one, outcome)))
    .map((outcome) => [capitalized(OUTCOME_WORDS[outcome]),
      (one) => shareCell(gamesOf(one, outcome), figure(one.summary.games), outcome)]);
  return card("Outcomes", "How many games ended each way.",
    folded(table("Outcomes", entrants, [["Bot", nameTag], ...columns])));
}
