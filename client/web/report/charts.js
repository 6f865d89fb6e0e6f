// Chart.js in the page's colours. A canvas cannot follow the style sheet, so each chart keeps its
// recipe, and is made again when the colour scheme changes.

import { seriesPaint } from "../common/colours.js";
import { element, fill, shape } from "../common/dom.js";
import { SHOWN_AT_FIRST } from "./entrants.js";

const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [12, 6]];

export const colour = (variable = "") => getComputedStyle(document.body).getPropertyValue(variable).trim();
/** @param {Paint} paint */
export const canvasColour = ({ colour: css }) => css.replace(/var\((.*)\)/, (_, variable) => colour(variable));

const recipes = new WeakMap();

// `recipe` gives the configuration. The chart appears with the next call of drawCharts.
/** @param {string} description @param {number} height @param {() => object} recipe */
export function chart(description, height, recipe) {
  const canvas = element("canvas", { role: "img", "aria-label": description });
  recipes.set(canvas, recipe);
  return element("div", { class: "chart", style: { height: `${height}px` } }, canvas);
}

/** @param {ParentNode} root */
function eraseCharts(root) {
  for (const canvas of root.querySelectorAll("canvas")) Chart.getChart(canvas)?.destroy();
}

/** @param {ParentNode} root */
export function drawCharts(root) {
  Object.assign(Chart.defaults, {
    animation: false,
    maintainAspectRatio: false,
    locale: "en-US",
    color: colour("--muted"),
    borderColor: colour("--line"),
  });
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.plugins.legend.display = false;
  eraseCharts(root);
  for (const canvas of root.querySelectorAll("canvas")) new Chart(canvas, recipes.get(canvas)());
}

/** @param {Element} holder @param {Child} content */
export function replaceCharts(holder, content) {
  eraseCharts(holder);
  drawCharts(fill(holder, content));
}

/** @param {string} title @param {Record<string, any>} options */
export function axis(title, options = {}) {
  const ticks = { maxRotation: 0, maxTicksLimit: 8, autoSkipPadding: 14, ...options.ticks };
  return { type: "linear", title: { display: Boolean(title), text: title }, ...options, ticks };
}

// The axis of a chart with a row for each entrant.
/** @param {Tagged[]} entrants */
function rowAxis(entrants) {
  return {
    type: "category",
    grid: { display: false },
    ticks: {
      autoSkip: false,
      color: colour("--text"),
      callback(row = 0) {
        const { letter, name } = entrants[row];
        const room = Math.floor(/** @type {any} */ (this).chart.width / 30);
        return `${letter}  ${name.length > room ? `${name.slice(0, room - 1)}\u2026` : name}`;
      },
    },
  };
}

/** @param {Tagged[]} entrants */
export const rowLabels = (entrants) => entrants.map(({ letter, name }) => `${letter}  ${name}`);
/** @param {Tagged[]} entrants */
export const rowsHeight = (entrants) => 60 + (entrants.length > SHOWN_AT_FIRST ? 22 : 32) * entrants.length;

// Horizontal bars that lie on top of each other, one row for each entrant. `describe` gives a row's tooltip.
/** @param {Tagged[]} entrants
 * @param {{spans: number[][], thickness: number, fill?: string, minLength?: number}[]} layers
 * @param {object} xAxis @param {(row: number) => string | string[]} describe */
export function spanChart(entrants, layers, xAxis, describe) {
  const datasets = layers.map(({ spans, thickness, fill, minLength = 0 }) => ({
    data: spans,
    barThickness: thickness,
    minBarLength: minLength,
    backgroundColor: fill ?? entrants.map(({ paint }) => canvasColour(paint)),
    grouped: false,
  }));
  const tooltip = {
    displayColors: false,
    filter: (/** @type {ChartItem} */ { datasetIndex, raw }) => datasetIndex === 0 && raw !== null,
    callbacks: { label: (/** @type {ChartItem} */ { dataIndex }) => describe(dataIndex) },
  };
  return {
    type: "bar",
    data: { labels: rowLabels(entrants), datasets },
    options: {
      indexAxis: "y",
      interaction: { mode: "index", axis: "y", intersect: false },
      scales: { x: xAxis, y: rowAxis(entrants) },
      plugins: { tooltip },
    },
  };
}

// A chart with a legend that turns each line on and off, and that wraps where Chart.js would cut it. A line's number
// picks its colour and dashes, and a point's words are its tooltip.
/** @param {string} description @param {{label: string, number: number, points: (Point & {words: string})[]}[]} lines
 * @param {string} xTitle @param {string} yTitle */
export function lineChart(description, lines, xTitle, yTitle) {
  const dashesOf = (number = 0) => DASHES[number % DASHES.length];
  const boxes = lines.map((_, i) => element("input", { type: "checkbox", checked: i < SHOWN_AT_FIRST }));
  const datasets = () => lines.map(({ label, number, points }, i) => ({
    label,
    data: points,
    hidden: !boxes[i].checked,
    borderColor: canvasColour(seriesPaint(number)),
    backgroundColor: canvasColour(seriesPaint(number)),
    borderDash: dashesOf(number),
    borderWidth: 2,
    pointRadius: points.length === 1 ? 4 : 0,
  }));
  const holder = chart(description, 340, () => ({
    type: "line",
    data: { datasets: datasets() },
    options: {
      interaction: { mode: "nearest", intersect: false },
      scales: {
        x: axis(xTitle, { beginAtZero: true, ticks: { precision: 0 } }),
        y: axis(yTitle, { beginAtZero: true }),
      },
      plugins: {
        tooltip: {
          callbacks: {
            title: (/** @type {ChartItem[]} */ [item]) => item?.dataset.label,
            label: (/** @type {ChartItem} */ { raw }) => raw.words,
          },
        },
      },
    },
  }));
  const legend = element("div", { class: "lines" }, lines.map(({ label, number }, i) => {
    const style = { stroke: seriesPaint(number).colour, "stroke-dasharray": dashesOf(number).join(" ") };
    return element("label", {}, boxes[i],
      shape("svg", { "aria-hidden": true }, shape("path", { d: "M0,3h28", style })), label);
  }));
  legend.addEventListener("change", () => drawCharts(holder));
  return [holder, legend];
}
