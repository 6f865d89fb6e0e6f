// The front page.

import { element, refill, shape } from "../common/dom.js";
import { figure } from "../common/words.js";
import { ask, keepFresh } from "./connection.js";
import { command, contestChip, contestCounts, contestPath, describeContest } from "./contest_words.js";
import { emptyState, link, setPage } from "./frame.js";
import { battleForm, soloForm } from "./play_forms.js";
import { savedToken } from "./token.js";

// The address, the words, and a line that is drawn as a snake.
const INVITATIONS = [
  ["/game", "Play", "Steer a snake yourself, alone or against the bots.", "M3,19h7v-7h-6v-7h11v10h6"],
  ["/write", "Write a bot", "A few lines of JavaScript, scored on a hundred games.", "M8,6l-6,6l6,6M16,6l6,6l-6,6"],
  ["/learn", "Watch it learn", "A small network goes from random moves to real play.", "M2,20h5l3,-8l4,2l3,-9h5"],
];

/** @param {v1.Contest[]} [contests] */
function contestCards(contests) {
  if (!contests) {
    return element("div", { class: "card" }, SERVER.hasTokens
      ? emptyState("No contest is public", "Ask your organizer for the link to yours.")
      : emptyState("No contest yet", "Open one, and its standings appear here:",
        command("contest create --mode standard", "league")));
  }
  contests.sort((one, other) => figure(one.isClosed) - figure(other.isClosed));
  return element("div", { class: "contests" }, contests.map((contest) => link(contestPath(contest.settings.name), [
    element("div", { class: "title" }, element("h3", {}, element("bdi", {}, contest.settings.name)),
      contestChip(contest)),
    element("p", { class: "muted" }, describeContest(contest)),
    element("p", {}, contestCounts(contest)),
  ], "card contest")));
}

export async function showFrontPage() {
  const list = element("section", { class: "stack" });
  const forms = (!SERVER.hasTokens || Boolean(savedToken())) && await Promise.all([soloForm(), battleForm()]);
  await keepFresh(async () => {
    const [{ contests }] = await ask("ListContests", {});
    refill(list, element("h2", {}, "Contests"), contestCards(contests));
    if (list.isConnected) return;
    setPage(null, null, element("main", { class: "front" },
      element("header", {}, element("h1", {}, "Snake bots, put to the test"),
        element("p", { class: "muted" },
          "Bots run on their authors' machines. This server deals the games and keeps the score.")),
      element("div", { class: "invitations" }, INVITATIONS.map(([address, title, words, d]) => link(address, [
        shape("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, shape("path", { d })),
        element("h3", {}, title), element("p", { class: "muted" }, words)], "card"))),
      list,
      forms && element("section", { class: "stack" }, element("h2", {}, "Watch the built-in bots"),
        element("div", { class: "pair" }, forms))));
  });
}
