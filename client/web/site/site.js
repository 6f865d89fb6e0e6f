// The served site: which page an address shows.

import "./site.css";
import { CallError } from "./connection.js";
import { showContestPage, showEntryPage, showGamesPage } from "./contest.js";
import { showProblem } from "./frame.js";
import { showFrontPage, showPlayedGame } from "./front.js";
import { showProjectorPage } from "./projector.js";
import { showContestReplay, showLiveContestGame, showSession } from "./watching.js";

// Those of server/http/site.cc. A page gets the parts at each * and #, of which the second is a number.
/** @type {Record<string, (...parts: string[]) => Promise<unknown>>} */
const PAGES = {
  "": showFrontPage,
  play: () => showPlayedGame("play"),
  battle: () => showPlayedGame("battle"),
  "watch/*": (watchId) => showSession(watchId, false),
  "watch/*/replay": (watchId) => showSession(watchId, true),
  "contests/*": showContestPage,
  "contests/*/projector": showProjectorPage,
  "contests/*/entries/#": (contest, id) => showEntryPage(contest, Number(id)),
  "contests/*/games": showGamesPage,
  "contests/*/games/#": showContestReplay,
  "contests/*/games/#/live": showLiveContestGame,
};

async function showSite() {
  const path = location.pathname.split("/").filter(Boolean).join("/");
  for (const [pattern, show] of Object.entries(PAGES)) {
    const match = path.match(`^${pattern.replace("*", "([^/]+)").replace("#", "([1-9]\\d{0,8})")}$`);
    // Unlike decodeURIComponent, this lets a stray % stand for itself.
    const decoded = (part = "") => new URLSearchParams(`part=${part.replace(/[+&]/g, encodeURIComponent)}`).get("part");
    if (match) return await show(...match.slice(1).map(decoded));
  }
  throw new CallError({ code: "NOT_FOUND", message: "there is no page at this address" });
}

showSite().catch(showProblem);
