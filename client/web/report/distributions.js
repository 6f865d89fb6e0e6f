// How the games spread, and where in a game the steps go.

import { nameTag } from "../common/colours.js";
import { card, element, note } from "../common/dom.js";
import { counted, figure, grouped, listed, tenths } from "../common/words.js";
import { axis, canvasColour, chart, colour, lineChart, replaceCharts, rowsHeight, spanChart } from "./charts.js";
import { SHOWN_AT_FIRST, showAllButton } from "./entrants.js";

/** @typedef {"min" | "p25" | "median" | "p75" | "max"} Quantile */

/** @template {Tagged} Bot @param {Bot[]} entrants @param {(bot: Bot) => v1.Distribution} valuesOf
 * @param {string} unit */
export function boxPlot(entrants, valuesOf, unit) {
  const all = entrants.map(valuesOf);
  const spans = (/** @type {Quantile[]} */ ...ends) => all.map((values) => ends.map((end) => figure(values[end])));
  const describe = (row = 0) => {
    const { min, p25, median, p75, max } = all[row];
    return [`median ${grouped(median)}`, `middle half ${grouped(p25)} to ${grouped(p75)}`,
      `all ${grouped(min)} to ${grouped(max)}`];
  };
  const words = entrants.map(({ name }, row) => `${name}: ${describe(row).join(", ")}`);
  return chart(`Box plot of ${unit}. ${words.join(". ")}.`, rowsHeight(entrants), () =>
    spanChart(entrants, [
      { spans: spans("median", "median"), thickness: 22, minLength: 2, fill: colour("--text") },
      { spans: spans("p25", "p75"), thickness: 16 },
      { spans: spans("min", "max"), thickness: 2 },
    ], axis(unit, { beginAtZero: true, grace: "2%", ticks: { precision: 0 } }), describe));
}

/** @param {Entrant} entrant @param {"filledSteps" | "apples"} key @param {string} unit */
function histogram(entrant, key, unit) {
  const bins = entrant.profile[key];
  const [first, width] = [figure(bins.first), figure(bins.width)];
  const lows = bins.games.map((_, bin) => first + bin * width);
  const rangeOf = (bin = 0) =>
    width > 1 ? `${grouped(lows[bin])} to ${grouped(lows[bin] + width - 1)}` : grouped(lows[bin]);
  const recipe = () => ({
    type: "bar",
    data: {
      labels: lows.map((low) => grouped(low)),
      datasets: [{
        data: bins.games.map(figure),
        backgroundColor: canvasColour(entrant.paint),
        categoryPercentage: 1,
        barPercentage: 0.9,
        maxBarThickness: 48,
      }],
    },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: axis(unit, { type: "category", grid: { display: false }, ticks: { maxTicksLimit: 5 } }),
        y: axis("games", { ticks: { precision: 0, maxTicksLimit: 4 } }),
      },
      plugins: {
        tooltip: {
          displayColors: false,
          callbacks: {
            title: (/** @type {ChartItem[]} */ [{ dataIndex }]) => `${rangeOf(dataIndex)} ${unit}`,
            label: (/** @type {ChartItem} */ { raw }) => counted(raw, "game"),
          },
        },
      },
    },
  });
  return element("figure", {}, element("figcaption", {}, nameTag(entrant)),
    chart(`Histogram of the ${unit} of ${entrant.name}.`, 150, recipe));
}

export const BOX_WORDS = "The box holds the middle half, the mark is the median, and the line spans all.";

/** @param {Entrant[]} entrants @param {"filledSteps" | "apples"} key @param {string} unit */
function spreadCharts(entrants, key, unit) {
  const chartsOf = (some = entrants) => [
    boxPlot(some, ({ summary }) => summary[key], unit),
    element("div", { class: "multiples" }, some.map((one) => histogram(one, key, unit))),
  ];
  const holder = element("div", { class: "stack" }, chartsOf(entrants.slice(0, SHOWN_AT_FIRST)));
  return [holder, showAllButton(entrants.length, "bots", () => replaceCharts(holder, chartsOf(entrants)))];
}

/** @param {Entrant[]} entrants */
export function stepsCard(entrants) {
  const fillers = entrants.filter(({ summary }) => summary.filledSteps);
  const others = entrants.filter(({ summary }) => !summary.filledSteps).map(({ name }) => name);
  return card(
    "Steps to fill the board",
    `Filled games only, since dying early saves steps. ${fillers.length ? BOX_WORDS : ""}`,
    fillers.length > 0 && spreadCharts(fillers, "filledSteps", "steps"),
    others.length > 0 && note(`No game was filled by ${listed(others)}.`));
}

// A bot that always fills the board always eats the same.
/** @param {Entrant[]} entrants */
export function applesCard(entrants) {
  const losers = entrants.filter(({ summary }) => figure(summary.fillRate) < 1);
  return losers.length > 0 && card("Apples in a game",
    `Of the bots that lost any game. ${BOX_WORDS}`, spreadCharts(losers, "apples", "apples"));
}

// Without the lengths that few games reached, where the mean is mostly noise.
/** @param {v1.AppleCost[]} costs */
function appleCostPoints(costs) {
  const games = costs.map(({ apples, minLength, maxLength }) => figure(apples) / (maxLength - minLength + 1));
  return costs.filter((_, i) => games[i] >= games[0] / 10).map(({ apples, minLength, maxLength, meanSteps }) => ({
    x: (minLength + maxLength) / 2,
    y: figure(meanSteps),
    words: `${tenths(meanSteps)} steps at length ${minLength}${maxLength > minLength ? ` to ${maxLength}` : ""}` +
      ` (${counted(apples, "apple")})`,
  }));
}

/** @param {Entrant[]} entrants */
export function appleCostCard(entrants) {
  const lines = entrants.filter(({ profile }) => profile.appleCosts).map((entrant) => ({
    label: `${entrant.letter}  ${entrant.name}`,
    number: entrant.number,
    points: appleCostPoints(entrant.profile.appleCosts),
  }));
  const lacking = entrants.filter(({ profile, summary }) => !profile.appleCosts && summary.apples.max);
  const hasEaten = lines.length > 0 || lacking.length > 0;
  return hasEaten && card(
    "The cost of an apple",
    "Mean steps from one apple to the next, as the snake grows. A line ends where fewer than " +
      "a tenth of the games go on.",
    lines.length > 0 && lineChart("Line chart of steps for an apple against snake length.",
      lines, "snake length", "steps for an apple"),
    lacking.length > 0 && note(
      `There are no apple steps in ${listed([...new Set(lacking.map(({ file }) => file))])}. To record them, `,
      "add ", element("code", {}, "--apple-steps"), " to ", element("code", {}, "snakepit eval"), "."));
}
