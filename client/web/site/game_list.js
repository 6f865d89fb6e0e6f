// The games of a contest or of an entry, the newest first.

import { button, card, chip, element, muted, refill } from "../common/dom.js";
import { counted, DEATH_WORDS, dotted, figure, grouped, ordinal, outcomeChip } from "../common/words.js";
import { ask } from "./connection.js";
import { contestPath, dateOf, seatName } from "./contest_words.js";
import { link, liveChip, showProblem } from "./frame.js";

const GAMES_AT_A_TIME = 30;

// Gives the live games, and `count` finished ones.
/** @param {string} contest @param {number} count @param {number} [entry] */
export async function loadGames(contest, count, entry) {
  const [first] = await ask("ListContestGames", { contest, entry, pageSize: count });
  const [liveGames, games] = [first.liveGames ?? [], first.games ?? []];
  let pageToken = first.nextPageToken;
  while (pageToken && games.length < count) {
    const [page] = await ask("ListContestGames", { contest, entry, pageSize: count - games.length, pageToken });
    games.push(...page.games ?? []);
    pageToken = page.nextPageToken;
  }
  // One that has just ended may be in both lists.
  return { liveGames: liveGames.filter(({ id }) =>
    !games.some((game) => game.id === id)), games, hasMore: Boolean(pageToken) };
}

// What happened, as a chip and a few words, from the side of any `entry`.
/** @param {v1.ContestGame} game @param {number} [entry] @returns {[Child, string]} */
function gameOutcome({ isLive, seats, turns, score }, entry) {
  if (isLive) return [liveChip(), null];
  if (score) return [outcomeChip(score), dotted(counted(score.apples, "apple"), counted(turns, "step"))];
  const own = seats.find((seat) => seat.entry === entry);
  const words = dotted(seats.some(({ hasForfeited }) => hasForfeited) ? "forfeited" : counted(turns, "turn"),
    DEATH_WORDS[own?.cause]);
  if (own?.place > 1) return [chip("bad", seats.length > 2 ? ordinal(own.place) : "lost"), words];
  const isDraw = seats.filter(({ place }) => place === 1).length > 1;
  return [isDraw ? chip("open", "draw") : own && chip("good", "won"), words];
}

/** @param {Element} list @param {string} contest @param {v1.ContestGame[]} games @param {number} [entry] */
export function listGames(list, contest, games, entry) {
  refill(list, games.length === 0 && element("li", { class: "muted" }, "None yet."), games.map((game) => {
    const [badge, words] = gameOutcome(game, entry);
    const others = game.seats.filter((seat) => seat.entry !== entry)
      .sort((one, other) => figure(one.place) - figure(other.place));
    const names = others.map((seat, i) => [(i > 0 || entry) && muted(i > 0 ? " vs " : "vs "),
      element("bdi", { class: seat.place === 1 && !entry && "winner" }, seatName(seat))]);
    const content = [
      element("div", {}, element("span", { class: "players" }, names.length > 0 ? names : `Game ${grouped(game.id)}`),
        element("small", {},
          dotted(game.final && `final ${game.final}`, words, game.endTime && dateOf(game.endTime),
            !game.isLive && !game.hasReplay && game.turns && "no replay is kept"))),
      badge,
    ];
    const href = `${contestPath(contest)}/games/${game.id}${game.isLive || game.isSealed ? "/live" : ""}`;
    return element("li", { "data-key": game.id },
      game.isLive || game.hasReplay ? link(href, content) : element("div", {}, content));
  }));
}

// A card of all games, which shows more on request.
/** @param {string} contest @param {number} [entry] */
export function gamesCard(contest, entry) {
  const list = element("ul", { class: "games columns" });
  let wanted = GAMES_AT_A_TIME;
  const more = button(() => {
    wanted += GAMES_AT_A_TIME;
    refresh().catch(showProblem);
  }, "Show more");
  async function refresh(count = wanted) {
    const { liveGames, games, hasMore } = await loadGames(contest, count, entry);
    if (count !== wanted) return;
    listGames(list, contest, [...liveGames, ...games], entry);
    more.hidden = !hasMore;
  }
  return { node: card("Games", "The newest come first. Each opens as a replay.", list, more), refresh };
}
