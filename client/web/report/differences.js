// Each bot against one of them, seed by seed.

import { nameTag } from "../common/colours.js";
import { card, element, muted } from "../common/dom.js";
import { estimate, table } from "../common/tables.js";
import { counted, ends, figure, signed } from "../common/words.js";
import { axis, chart, colour, replaceCharts, rowLabels, rowsHeight, spanChart } from "./charts.js";
import { folded, pairingOf } from "./entrants.js";

const MEASURES = /** @type {const} */ ([
  { key: "fillRate", title: "Boards filled", heading: "Filled, % points", unit: "percentage points", scale: 100,
    decimals: 1 },
  { key: "apples", title: "Apples", heading: "Apples", unit: "apples", scale: 1, decimals: 2 },
  { key: "steps", title: "Steps to fill", heading: "Steps to fill", unit: "steps", scale: 1, decimals: 1 },
]);
/** @typedef {typeof MEASURES[number]} Measure */

// The entrant's figure minus the baseline's. Null if no game has it for both.
/** @param {Entrant} baseline @param {Entrant} entrant @param {v1.CompareResponse} comparison
 * @param {Measure} measure */
function differenceFrom(baseline, entrant, comparison, { key, scale }) {
  const difference = pairingOf(comparison, baseline, entrant)[key];
  if (!difference) return null;
  // The server subtracts the earlier bot from the later.
  const factor = entrant.number > baseline.number ? scale : -scale;
  const [low, high] = ends(difference.interval)?.map((end) => factor * end).sort((a, b) => a - b) ?? [];
  const interval = difference.interval && { low, high };
  return { games: difference.games, mean: factor * figure(difference.mean), interval };
}

/** @param {Entrant[]} others @param {v1.Difference[]} differences @param {Measure} measure */
function differenceChart(others, differences, { title, unit, decimals }) {
  const describe = (row = 0) => {
    const { mean, games } = differences[row];
    return `${signed(mean, decimals)} ${unit}, over ${counted(games, "game")}`;
  };
  const recipe = () => {
    const zeroLine = ({ tick = { value: 1 } }) => colour(tick.value === 0 ? "--text" : "--line");
    const means = differences.map((one) => one && [one.mean, one.mean]);
    return spanChart(others, [
      { spans: means, thickness: 18, minLength: 2, fill: colour("--text") },
      { spans: differences.map((one) => ends(one?.interval) ?? null), thickness: 10 },
    ], axis(unit, { beginAtZero: true, grace: "8%", grid: { color: zeroLine } }), describe);
  };
  return element("figure", {}, element("figcaption", {}, element("strong", {}, title)),
    chart(`The differences in ${unit}, as in the table.`, rowsHeight(others), recipe));
}

/** @param {Entrant} baseline @param {Entrant[]} entrants @param {v1.CompareResponse} comparison */
function differencesFrom(baseline, entrants, comparison) {
  const others = entrants.filter((entrant) => entrant !== baseline);
  const differences = MEASURES.map((measure) =>
    others.map((entrant) => differenceFrom(baseline, entrant, comparison, measure)));
  /** @type {Column<Entrant>[]} */
  const columns = MEASURES.map(({ heading, decimals }, i) => [heading, (_, row) => {
    const difference = differences[i][row];
    return difference ? estimate(difference.mean, difference.interval, (value) => signed(value, decimals))
      : muted("none filled by both");
  }]);
  return [
    folded(table("Paired differences", others, [["Bot", nameTag], ...columns,
      ["Verdict", (entrant) =>
        element("span", { class: "verdict" }, pairingOf(comparison, baseline, entrant).explanation)]])),
    MEASURES.map((measure, i) =>
      differences[i].some((one) => one?.mean) && differenceChart(others, differences[i], measure)),
  ];
}

/** @param {Entrant[]} entrants @param {v1.CompareResponse} comparison */
export function differencesCard(entrants, comparison) {
  const menu = element("select", {}, rowLabels(entrants).map((label) => new Option(label)));
  menu.selectedIndex = entrants.findIndex(({ number }) => number === 0);
  const content = () => differencesFrom(entrants[menu.selectedIndex], entrants, comparison);
  const holder = element("div", { class: "stack" }, content());
  menu.addEventListener("change", () => replaceCharts(holder, content()));
  return card(
    "Paired differences",
    "Each bot minus the baseline on the same seeds, with 95% intervals. A verdict also allows " +
      "for the number of tests, so an interval may exclude zero without one.",
    element("label", { class: "baseline" }, "Baseline ", menu),
    holder);
}
