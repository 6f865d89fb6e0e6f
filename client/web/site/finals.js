// The finals of a ladder: a table for a round robin, and a tree for a bracket.

import { chip, element, muted, refill } from "../common/dom.js";
import { counted, dotted, figure, grouped } from "../common/words.js";
import { dateOf } from "./contest_words.js";
import { heading, liveChip } from "./frame.js";
import { showStandings } from "./standings.js";

// A projector has room for a round of this many ties.
const PROJECTED_TIES = 8;

/** @param {v1.Final} final */
const finalChip = ({ state }) => (state === "FINAL_STATE_RUNNING" ? liveChip()
  : state === "FINAL_STATE_FINISHED" ? chip("good", "finished") : chip("open", "called off"));

/** @param {v1.Final} final */
function finalFacts({ settings, state, games, plannedGames, waitsUntil, entries = [] }) {
  const winners = entries.filter(({ rank }) => rank === 1).map(({ name }) => name);
  return dotted(settings.isBracket ? "Knock-out" : "Round robin", `${counted(settings.games, "game")} a pair`,
    `${grouped(figure(games))} of ${grouped(plannedGames)} played`,
    waitsUntil && `waiting for the absent until ${dateOf(waitsUntil)}`,
    state === "FINAL_STATE_FINISHED" && winners.length === 1 && `won by ${winners[0]}`);
}

/** @param {v1.Contest} contest @param {v1.Final} final */
export const finalHeading = (contest, final) =>
  heading(`${contest.settings.name}: final`, finalChip(final), finalFacts(final));

/** @param {v1.Final} final @param {number[]} chosen @param {boolean} isProjected */
function bracket({ ties, entries = [] }, chosen, isProjected) {
  const last = ties.at(-1).round;
  let rounds = Array.from({ length: last }, (_, i) => ties.filter(({ round }) => round === i + 1));
  if (isProjected) {
    // The early rounds of a large bracket do not fit, and make way once they are over.
    rounds = rounds.filter((round) => round.length <= PROJECTED_TIES / 2 ||
      (round.length === PROJECTED_TIES && round.some(({ winner }) => !winner))).slice(0, 3);
  }
  /** @param {v1.BracketTie} tie @param {number} side */
  const line = ({ round, entries: ids, points, winner }, side) => {
    const id = ids[side];
    const name = entries.find((entry) => entry.id === id)?.name;
    const kind = [winner && (winner === id ? "through" : "out"), chosen.includes(id) && "chosen"];
    return element("div", { class: kind.filter(Boolean).join(" ") },
      name ? element("bdi", {}, name) : muted(id ? "removed" : round === 1 ? "bye" : "\u2013"),
      ids.every(Boolean) && element("strong", {}, points[side]));
  };
  return element("div", { class: "bracket" }, rounds.map((round) => element("section", {},
    element("h3", { class: "label" },
      ["Final", "Semi-finals", "Quarter-finals"][last - round[0].round] ?? `Round ${round[0].round}`),
    element("ol", {}, round.map((tie) => element("li", {}, line(tie, 0), line(tie, 1)))))));
}

// Returns whether a projector shows its tree. Until few enough are left, it shows a table.
/** @param {v1.Final} final */
export const fitsAsTree = ({ ties }) => Boolean(ties?.every(({ round, winner }) =>
  winner || 2 ** (ties.at(-1).round - round) <= PROJECTED_TIES));

/** @param {Element} holder @param {v1.Final} final @param {number[]} chosen */
export const projectBracket = (holder, final, chosen) => refill(holder, bracket(final, chosen, true));

// Shows each final, the newest first.
/** @param {Element} holder @param {v1.Standings} standings @param {string} path */
export function showFinals(holder, { contest, finals = [] }, path) {
  refill(holder, [...finals].reverse().map((final) => {
    const rows = element("div");
    showStandings(rows, { contest, entries: final.entries }, { path });
    return element("section", { class: "final", "data-key": final.number },
      element("div", { class: "title" }, element("h2", {}, `Final ${final.number}`), finalChip(final)),
      element("p", { class: "muted" }, finalFacts(final)), final.ties && bracket(final, [], false), rows);
  }), finals.length > 0 && element("h2", { class: "after-finals" }, "Ladder"));
}
