// What all served pages share: the trail at the top, headings, and the page for an error.

import { byId, chip, element, fill, setAttributes } from "../common/dom.js";
import { capitalized } from "../common/words.js";
import { CallError } from "./connection.js";

/** @param {string} href @param {Child} content @param {string} [kind] */
export const link = (href, content, kind) => element("a", { href, class: kind }, content);
export const liveChip = (words = "live") => chip("good live", words);

/** @param {string} title @param {Child} badge @param {string} facts */
export const heading = (title, badge, facts) => element("header", {},
  element("div", { class: "title" }, element("h1", {}, element("bdi", {}, title)), badge),
  element("p", { class: "muted" }, facts));

/** @param {string} title @param {string} explanation @param {Child[]} content */
export const emptyState = (title, explanation, ...content) => element("div", { class: "empty" },
  element("h3", {}, title), element("p", { class: "muted" }, explanation), content);

/** @param {Child} name @param {Child[]} content */
export const tile = (name, ...content) =>
  element("div", { class: "card" }, element("dt", { class: "label" }, name), element("dd", {}, content));

// Links or buttons, of which one is chosen.
/** @param {HTMLElement[]} choices @param {number} chosen */
export const tabs = (choices, chosen) => element("div", { class: "tabs" },
  choices.map((choice, place) => setAttributes(choice, { "aria-current": String(place === chosen) })));

// `trail` leads to this page from the front page.
/** @param {string} title @param {Child} trail @param {Child[]} content */
export function setPage(title, trail, ...content) {
  document.title = title ? `${title} \u2013 Snakepit` : "Snakepit";
  document.querySelector(".waiting")?.remove();
  fill(byId("trail"), trail);
  fill(byId("page"), content);
}

/** @param {string} text */
export const sentence = (text) => `${capitalized(text.replace(/\.$/, ""))}.`;

/** @param {Error & {code?: string}} error */
export function showProblem(error) {
  const title = { NOT_FOUND: "Nothing is here", UNAUTHENTICATED: "Not for visitors" }[error.code] ??
    "This cannot be shown";
  document.body.classList.remove("projector");
  fill(byId("actions"));
  setPage(title, null, element("main", { class: "card problem" },
    emptyState(title, sentence(error.message), link("/", "To the front page", "button"))));
  if (!(error instanceof CallError)) throw error;
}
