// The bots of one part of a report, and what keeps a part with a hundred of them short.

import { nameTag, seriesPaint } from "../common/colours.js";
import { button, element, setAttributes } from "../common/dom.js";
import { figure, grouped, lettersOf } from "../common/words.js";

// More rows or histograms than this are shown only on request. report.css has it too.
export const SHOWN_AT_FIRST = 16;

/** @param {number} number @param {string} name */
export const entrantOf = (number, name, paint = seriesPaint(number)) =>
  ({ number, name, paint, letter: lettersOf(number) });

/** @param {v1.CompareResponse} comparison @param {Entrant} one @param {Entrant} other */
export function pairingOf(comparison, one, other) {
  const [low, high] = [one.number, other.number].sort((a, b) => a - b);
  return comparison.pairings.find(
    ({ first, second }) => figure(first) === low && figure(second) === high);
}

// If there are too many `things` to show at first, a button that calls `reveal`, once.
/** @param {number} count @param {string} things @param {() => void} reveal */
export function showAllButton(count, things, reveal) {
  const node = button(() => { node.remove(); reveal(); }, `Show all ${grouped(count)} ${things}`);
  return count > SHOWN_AT_FIRST && setAttributes(node, { class: "more" });
}

// A table or a list of verdicts, which shows only its first rows until it is asked for more.
/** @param {Element} node */
export function folded(node, things = "bots") {
  const count = node.querySelectorAll("tbody tr, li").length;
  node.classList.toggle("folded", count > SHOWN_AT_FIRST);
  return [node, showAllButton(count, things, () => node.classList.remove("folded"))];
}

// A count above a bar of its share.
/** @param {number} games @param {number} total */
export function shareCell(games, total, kind = "") {
  return [
    element("span", { class: !games && "muted" }, grouped(games)),
    element("span", { class: `bar ${kind}`, style: { "--share": `${(100 * games) / (total || 1)}%` } }),
  ];
}

/** @param {Tagged & {builtIn?: v1.BotSpec}} entrant @param {Child} place @param {Child} [detail] */
export function rankedName(entrant, place, detail) {
  const { builtIn } = entrant;
  return element("div", { class: "entrant", title: builtIn && `${builtIn.name}, revision ${builtIn.revision}` },
    place && element("span", { class: "rank" }, place),
    element("div", {}, nameTag(entrant), detail && element("small", {}, detail)));
}
