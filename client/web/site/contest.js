// The pages of a contest: its standings, its games and an entry.

import { button, byId, card, download, element, fill, refill } from "../common/dom.js";
import { counted, dotted, grouped, ordinal, splitBotName } from "../common/words.js";
import { ask, follow, keepFresh } from "./connection.js";
import { contestHeading, contestLink, contestPath, dateOf, describeEntrant, entryCommand } from "./contest_words.js";
import { Corrections } from "./corrections.js";
import { showFinals } from "./finals.js";
import { heading, link, liveChip, setPage, showProblem, tile } from "./frame.js";
import { gamesCard, listGames, loadGames } from "./game_list.js";
import { figureTiles, showStandings, standingsCsv } from "./standings.js";

/** @param {v1.ContestSettings} settings */
const footnoteOf = ({ ladder, builtIn }) => (ladder
  ? `Ratings are Elo points above ${splitBotName(builtIn.bots[0].name).name}, with 95% intervals. ` +
    'A rank goes by "at least", the lowest rating that the games leave plausible. Too few games give none. '
  : "Each user's latest entry counts: by filled boards, then apples, then fewer steps. " +
    "An unplayed game counts as lost. "
).concat("The small numbers under a rank are the best and the worst that it could truly be.");

/** @param {string} contest */
export async function showContestPage(contest) {
  const path = contestPath(contest);
  const [top, table, recent] = [element("div"), element("div"), element("ul", { class: "games" })];
  const [finals, corrections] = [element("div"), new Corrections(contest)];
  const invitation = element("section", { class: "card" });
  const nobody = element("p", { class: "empty muted" }, "Nobody has entered yet.");
  let [latest, gamesListed] = [/** @type {v1.Standings} */ (null), ""];
  const refreshGames = async () => {
    const counts = `${latest.contest.games} ${latest.contest.liveGames}`;
    if (counts === gamesListed && !latest.contest.liveGames) return;
    const { liveGames, games } = await loadGames(contest, 8);
    gamesListed = counts;
    listGames(recent, contest, [...liveGames.slice(0, 4), ...games].slice(0, 8));
  };
  const layOut = ({ settings } = latest.contest) => {
    fill(invitation, element("h2", { class: "label" }, "Take part"),
      link(`/write?${new URLSearchParams({ contest })}`, "Write a bot, and enter it", "button primary"),
      element("small", {}, "Or enter from a terminal:"), entryCommand(latest.contest),
      element("small", {},
        `Your bot runs on your own machine, and has ${grouped(settings.moveTimeoutMs)} ms for a move. ` +
        `You may begin ${counted(settings.entriesPerDay, "entry", "entries")} a day.`));
    setPage(settings.name, null, top, element("main", { class: "game contest-page" },
      element("section", { class: "card" }, finals, table, nobody,
        element("small", { class: "footnote" }, footnoteOf(settings))),
      element("aside", {}, invitation, element("section", { class: "card" },
        element("h2", { class: "label" }, "Games"), recent, link(`${path}/games`, "All games", "button"))),
      corrections.node));
    fill(byId("actions"), button(() => download(`${settings.name}.csv`, "text/csv", standingsCsv(latest)), "CSV"),
      link(`${path}/projector`, "Projector", "button primary"));
    keepFresh(refreshGames).catch(showProblem);
  };
  await follow("WatchStandings", { contest }, ({ standings }) => {
    latest = standings;
    if (!top.isConnected) layOut();
    refill(top, contestHeading(standings.contest));
    invitation.hidden = Boolean(standings.contest.isClosed) && standings.finals?.at(-1).state !== "FINAL_STATE_RUNNING";
    nobody.hidden = Boolean(standings.entries?.some(({ user }) => user));
    corrections.take(standings);
    showFinals(finals, standings, path);
    showStandings(table, standings, { path });
  });
}

/** @param {string} contest */
export async function showGamesPage(contest) {
  const { node, refresh } = gamesCard(contest);
  await keepFresh(async () => {
    await refresh();
    if (!node.isConnected) setPage("Games", contestLink(contest), element("main", {}, node));
  });
}

/** @param {v1.GetContestEntryResponse} response */
function entryTiles({ contest, entry, history }) {
  const { rank, bestRank, worstRank } = entry;
  const isReplaced = entry.solo && entry.user && history[0].id !== entry.id;
  return [
    tile("Rank", element("strong", {},
      rank ? `${ordinal(rank)} of ${grouped(contest.entries)}`
        : entry.isRemoved ? "removed" : isReplaced ? "replaced" : "unranked"),
      bestRank !== worstRank && element("small", {}, `could be ${ordinal(bestRank)} to ${ordinal(worstRank)}`)),
    figureTiles(contest, entry),
  ];
}

/** @param {string} contest @param {number} id */
export async function showEntryPage(contest, id) {
  const [top, tiles, table] = [element("div"), element("dl", { class: "tiles" }), element("div")];
  const historyCard = card("History", "All entries of this user, the newest first.", table);
  const games = gamesCard(contest, id);
  await keepFresh(async () => {
    const [[response]] = await Promise.all([ask("GetContestEntry", { contest, entry: id }), games.refresh()]);
    const { entry, history = [] } = response;
    if (!top.isConnected) {
      setPage(entry.name, contestLink(contest, response.contest), top,
        element("main", { class: "stack entry-page" }, tiles, historyCard, games.node));
    }
    refill(top, heading(entry.name, entry.user && entry.isActive && liveChip(entry.ladder ? "connected" : "playing"),
      dotted(describeEntrant(entry), entry.builtIn && `played by ${entry.builtIn.name}`,
        `entered ${dateOf(entry.creationTime)}`)));
    refill(tiles, entryTiles(response));
    historyCard.hidden = history.length < 2;
    const entries = history.map((each) => ({ ...each, user: each.user && dateOf(each.creationTime) }));
    showStandings(table, { contest: response.contest, entries }, { path: contestPath(contest), chosen: [id] });
  });
}
