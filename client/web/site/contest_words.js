// How a contest and its entries are named and described. A `contest` string is a name or a link.

import { chip, element } from "../common/dom.js";
import { counted, describeBattleRules, describeRules, dotted, figure, splitBotName } from "../common/words.js";
import { heading, link, liveChip } from "./frame.js";

// A browser would take a name of dots for a folder. The server drops the space.
/** @param {string} contest */
export const contestPath = (contest) =>
  `/contests/${encodeURIComponent(/^\.\.?$/.test(contest) ? ` ${contest}` : contest)}`;

// A page that has not read the contest knows its name only from the address.
/** @param {string} contest @param {v1.Contest} [known] */
export const contestLink = (contest, known) =>
  link(contestPath(contest), known?.settings.name ?? (/^[\da-f]{32}$/.test(contest) ? "Standings" : contest));

/** @param {string} seconds */
export const dateOf = (seconds) => new Date(1000 * figure(seconds))
  .toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

/** @param {v1.Contest} contest */
export const describeContest = ({ settings: { solo, ladder } }) => (ladder
  ? `Ladder of battles: ${describeBattleRules(ladder)}`
  : `Solo contest: ${counted(solo.games, "game")} on ${describeRules(solo.rules)}`);

/** @param {v1.Contest} contest */
export const contestCounts = ({ settings: { closingTime }, entries, games, isClosed }) =>
  dotted(counted(entries, "entry", "entries"), counted(games, "game"),
    closingTime && !isClosed && `closes ${dateOf(closingTime)}`);

/** @param {v1.Contest} contest */
export const contestChip = ({ isClosed, liveGames }) =>
  (isClosed ? chip("open", "closed") : liveGames ? liveChip() : chip("good", "open"));

/** @param {v1.Contest} contest */
export const contestHeading = (contest) =>
  heading(contest.settings.name, contestChip(contest), dotted(describeContest(contest), contestCounts(contest)));

// Whoever entered it, and under whatever name.
/** @param {v1.ContestEntry | v1.ContestSeat} entry */
function builtInWords({ name, builtIn }) {
  const bot = builtIn && splitBotName(builtIn.name).name;
  return bot && (bot === splitBotName(name).name ? "built in" : `built-in ${bot}`);
}

// Without tokens, a user is named after an entry.
/** @param {v1.ContestEntry} entry */
export const describeEntrant = (entry) =>
  dotted(entry.user?.toLowerCase() !== entry.name.toLowerCase() && entry.user, builtInWords(entry));

/** @param {v1.ContestSeat} seat */
export const seatName = (seat) => (seat.builtIn ? `${seat.name} (${builtInWords(seat)})` : seat.name);

/** @param {string} text */
const shellWord = (text) => (/^[\w.:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

// A command for this server, as it can be pasted.
/** @param {string} words @param {string[]} operands */
export function command(words, ...operands) {
  const server = SERVER.address.replace(/^(0\.0\.0\.0|\[::\]):/, `${location.hostname}:`);
  const line = ["snakepit", words, "--server", shellWord(server), location.protocol === "https:" && "--tls",
    SERVER.hasTokens && "--token-file my.token", operands[0].startsWith("-") && "--", ...operands.map(shellWord)];
  return [element("code", { class: "command" }, line.filter(Boolean).join(" ")),
    SERVER.hasTokens && element("small", {}, "First save the token that your organizer gave you as my.token.")];
}

/** @param {v1.Contest} contest */
export const entryCommand = ({ settings: { name, ladder } }) =>
  command(`contest ${ladder ? "join" : "submit"}`, name, "bot.py");
