// The served site: which page an address shows.

import "./site.css";
import { byId } from "../common/dom.js";
import { showHandPage } from "../workshop/by_hand.js";
import { showLearnPage } from "../workshop/learn.js";
import { showWritePage } from "../workshop/write.js";
import { ask, CallError } from "./connection.js";
import { showContestPage, showEntryPage, showGamesPage } from "./contest.js";
import { showProblem } from "./frame.js";
import { showFrontPage } from "./front.js";
import { showPlayedGame } from "./played_game.js";
import { showProjectorPage } from "./projector.js";
import { askForToken, savedToken, saveToken } from "./token.js";
import { showContestReplay, showLiveContestGame, showSession } from "./watching.js";

// Those of server/http/site.cc. A page gets the parts at each * and #, of which the second is a number.
/** @type {Record<string, (...parts: string[]) => Promise<unknown>>} */
const PAGES = {
  "": showFrontPage,
  play: () => showPlayedGame("play"),
  battle: () => showPlayedGame("battle"),
  game: showHandPage,
  write: showWritePage,
  learn: showLearnPage,
  "watch/*": (watchId) => showSession(watchId, false),
  "watch/*/replay": (watchId) => showSession(watchId, true),
  "contests/*": showContestPage,
  "contests/*/projector": showProjectorPage,
  "contests/*/entries/#": (contest, id) => showEntryPage(contest, Number(id)),
  "contests/*/games": showGamesPage,
  "contests/*/games/#": showContestReplay,
  "contests/*/games/#/live": showLiveContestGame,
};

// The page is loaded again, since the calls that are open were made as someone else.
async function signInOrOut() {
  if (savedToken()) saveToken();
  else if (await askForToken()) await ask("ListBots", {});
  else return;
  location.reload();
}

function connectMenu() {
  document.querySelector(`.menu [href="${CSS.escape(location.pathname)}"]`)?.setAttribute("aria-current", "page");
  saveToken(SERVER.hasTokens ? savedToken() : null);
  byId("sign").hidden = !SERVER.hasTokens;
  byId("sign").addEventListener("click", signInOrOut);
}

async function showSite() {
  connectMenu();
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
