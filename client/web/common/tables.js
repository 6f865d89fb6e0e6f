// Every table of the pages, and the cells that several have.

import { element } from "./dom.js";
import { ends, figure, grouped } from "./words.js";

// The first cell of each row names it. On a narrow screen each other cell may show its own heading.
/** @template Row @param {string} label @param {Row[]} rows @param {Column<Row>[]} columns
 * @param {(row: Row) => Attributes} attributesOf */
export function table(label, rows, columns, tableKind = "figures", attributesOf = () => ({})) {
  const head = columns.map(([heading, , kind]) => element("th", { scope: "col", class: kind }, heading));
  const body = rows.map((row, place) => element("tr", attributesOf(row), columns.map(([, cell, kind], i) => (i === 0
    ? element("th", { scope: "row", class: kind }, cell(row, place))
    : element("td", { class: kind, "data-heading": head[i].textContent }, cell(row, place))))));
  return element("table", { class: tableKind, "aria-label": label },
    element("thead", {}, element("tr", {}, head)), element("tbody", {}, body));
}

// A figure above its interval.
/** @param {number} value @param {v1.Interval} interval @param {(end: number) => string} format */
export function estimate(value, interval, format) {
  const range = interval ? ends(interval).map((end) => format(end)).join(" to ") : "no interval";
  return [element("strong", {}, format(figure(value))), element("small", {}, range)];
}

export const RECORD_HEADING = "Won \u2013 drawn \u2013 lost";

// Above a bar of their shares.
/** @param {v1.LadderFigures | v1.BattleBotSummary} record */
export function recordCell({ wins, draws, losses }) {
  const counts = Object.entries({ wins, draws, losses });
  return [
    element("strong", {}, counts.map(([, games]) => grouped(games)).join(" \u2013 ")),
    element("span", { class: "record" },
      counts.map(([kind, games]) => games && element("i", { class: kind, style: { "flex-grow": games } }))),
  ];
}
