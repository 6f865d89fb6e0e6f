// What a visitor can do with a bot: watch it, score it, battle with it, and enter it. Each has a form and a result.

import { chip, element, fill, muted, note, refill } from "../common/dom.js";
import { estimate, RECORD_HEADING, recordCell } from "../common/tables.js";
import { counted, DEATH_WORDS, dotted, figure, grouped, outcomeChip, outcomeOf, percent, tenths } from "../common/words.js";
import { ask } from "../site/connection.js";
import { contestPath, describeContest } from "../site/contest_words.js";
import { link, liveChip, tile } from "../site/frame.js";
import { listGames } from "../site/game_list.js";
import { LiveGame } from "../site/live_game.js";
import { battleFields, field, menu, randomSeed, requestOf, seedField, soloFields } from "../site/play_forms.js";
import { addressOfGame } from "../site/played_game.js";
import { figureTiles } from "../site/standings.js";
import { SoloView } from "../solo/solo_view.js";
import { BOT_NAME } from "./editor.js";
import { startOf } from "./turns.js";

/** @typedef {(method: TurnMethod, request: any, take: (response: any, isFirst: boolean) => void) => Promise<void>} Play
 * @typedef {{name: string, verb: string, fields: (query: URLSearchParams) => Promise<Child>,
 *   run: (query: URLSearchParams, result: HTMLElement, play: Play) => Promise<void>}} Trial */

const LISTED_GAMES = 6;
const IDENTITY_KEY = "snakepit.identity";

/** @param {URLSearchParams} query @param {number[]} counts */
const seedsField = (query, counts) => field("Seeds", /^seeds/,
  menu("seeds", counts, query.get("seeds")?.match(/^[1-9]\d{0,8}$/)?.[0] ?? String(counts[1]),
    (count) => `1 to ${grouped(count)}`));

// Takes the number of seeds out of `query`, and makes the bot its player.
/** @param {"play" | "battle"} kind @param {URLSearchParams} query */
function callOf(kind, query) {
  const count = Number(query.get("seeds") ?? 1);
  query.delete("seeds");
  query.set("player", BOT_NAME);
  return startOf(requestOf(kind, query), BOT_NAME, count);
}

/** @param {string} address @param {string} title @param {string} words @param {Child} badge */
function gameItem(address, title, words, badge) {
  const content = [element("div", {}, title, element("small", {}, words)), badge];
  // A game with no move has nothing to show.
  return element("li", {}, address.endsWith("#moves=") ? element("div", {}, content) : link(address, content));
}

/** @param {HTMLElement} result @param {string} done @param {string} planned @param {Child} tiles @param {Child[]} losses */
const showRun = (result, done, planned, tiles, losses) => refill(result,
  element("label", { class: "progress muted" }, element("progress", { value: figure(done), max: planned }),
    `${grouped(done)} of ${counted(planned, "game")}`),
  element("dl", { class: "tiles" }, tiles),
  element("h3", { class: "label" }, losses.length > 0 ? "Its worst losses. Open one to see why" : "No loss"),
  element("ul", { class: "games" }, losses));

/** @type {Trial["run"]} */
async function watch(query, result, play) {
  const live = new LiveGame();
  query.set("seed", query.get("seed") ?? randomSeed());
  let view = /** @type {SoloView} */ (null);
  await play(...callOf("play", query), (/** @type {v1.PlayResponse} */ { turns = [], results }) => {
    for (const { start, delta } of turns) {
      if (delta) view.addDelta(delta);
      if (!start) continue;
      view = new SoloView(start);
      fill(result, view.board.node, view.state);
      live.begin(view);
    }
    for (const { score, moves } of results?.batch?.games ?? []) {
      live.playback.isLive = false;
      result.append(element("div", { class: "go" },
        element("p", {}, outcomeChip(score), " ", muted(`with ${counted(score.apples, "apple")}`)),
        moves?.moves && link(addressOfGame("play", query, {}, moves.moves), "Replay and review", "button")));
    }
  });
}

/** @type {Trial["run"]} */
async function score(query, result, play) {
  let [planned, early, losses] = ["", "", /** @type {v1.GameResult[]} */ ([])];
  await play(...callOf("play", query), (/** @type {v1.PlayResponse} */ { results: { run, chunk, batch } = {} }) => {
    if (run) [planned, early, losses] = [run.plannedGames, "", []];
    early += chunk?.moves ?? "";
    if (!batch) return;
    batch.games[0].moves = { moves: early + (batch.games[0].moves?.moves ?? "") };
    early = "";
    losses = [...losses, ...batch.games.filter((game) => outcomeOf(game.score) !== "filled")]
      .sort((one, other) => figure(one.score.apples) - figure(other.score.apples)).slice(0, LISTED_GAMES);
    const { games, apples, fillRate, fillRateInterval, filledSteps } = batch.summary;
    showRun(result, games, planned, [
      tile("Apples", estimate(apples.mean, apples.meanInterval, tenths)),
      tile("Filled", estimate(fillRate, fillRateInterval, percent)),
      filledSteps && tile("Steps to fill", estimate(filledSteps.mean, filledSteps.meanInterval, tenths)),
    ], losses.map((game) => gameItem(addressOfGame("play", query, { seed: game.seed }, game.moves?.moves ?? ""),
      `Seed ${game.seed}`, dotted(counted(game.score.apples, "apple"), counted(game.score.steps, "step")),
      outcomeChip(game.score))));
  });
}

/** @type {Trial["run"]} */
async function battle(query, result, play) {
  let [planned, losses] = ["", /** @type {v1.BattleResult[]} */ ([])];
  // The bot is the run's first, and so has no number.
  const seatOf = (/** @type {v1.BattleResult} */ game) => game.seats.findIndex(({ bot }) => !bot);
  await play(...callOf("battle", query), (/** @type {v1.PlayBattlesResponse} */ { results: { run, batch } = {} }) => {
    if (run) [planned, losses] = [run.plannedGames, []];
    if (!batch) return;
    losses = [...losses, ...batch.games.filter((game) => game.seats[seatOf(game)].place > 1)]
      .sort((one, other) => one.turns - other.turns).slice(0, LISTED_GAMES);
    const [own] = batch.summary.bots;
    showRun(result, batch.summary.games, planned,
      [tile(RECORD_HEADING, recordCell(own)), tile("Length", estimate(own.length.mean, own.length.meanInterval, tenths))],
      losses.map((game) => {
        const seat = seatOf(game);
        const { moves, cause } = game.seats[seat];
        return gameItem(addressOfGame("battle", query, { seed: game.seed, seat: String(seat) }, moves),
          `Seed ${game.seed}, seat ${seat}`, counted(moves.length, "turn"), chip("bad", DEATH_WORDS[cause]));
      }));
  });
}

/** @type {Map<string, v1.Contest>} */
const openContests = new Map();

/** @type {Trial["fields"]} */
async function entryFields(query) {
  const [{ contests }] = await ask("ListContests", {});
  for (const each of contests ?? []) if (!each.isClosed) openContests.set(each.settings.name, each);
  // One that is not listed is known by the link that led here.
  const given = query.get("contest");
  if (given && !openContests.has(given)) {
    const [{ standings: { contest } }] = await ask("GetStandings", { contest: given });
    openContests.delete(contest.settings.name);
    openContests.set(given, contest);
  }
  const names = [...openContests.keys()];
  const choice = menu("contest", names, given ?? names[0] ?? "",
    (name) => openContests.get(name)?.settings.name ?? "none is open");
  const facts = element("small", { class: "whole" });
  const describe = () => fill(facts, choice.value &&
    `${describeContest(openContests.get(choice.value))}. Your bot plays from this tab, so keep it open.`);
  choice.addEventListener("change", describe);
  choice.required = true;
  return [field("Contest", /contest/, choice), field("Your entry's name", /name/,
    element("input", { type: "text", name: "name", required: true, maxlength: 64, value: query.get("name") })), describe()];
}

// Without tokens, this tells apart visitors who give the same name.
function identity() {
  if (!localStorage.getItem(IDENTITY_KEY)) {
    localStorage.setItem(IDENTITY_KEY, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  }
  return localStorage.getItem(IDENTITY_KEY);
}

/** @type {Trial["run"]} */
async function enter(query, result, play) {
  const entrant = { contest: query.get("contest"), name: query.get("name"), identity: identity() };
  const isLadder = Boolean(openContests.get(entrant.contest).settings.ladder);
  const [list, games] = [element("ul", { class: "games" }), /** @type {v1.ContestGame[]} */ ([])];
  let [contest, entry, notice] = [/** @type {v1.Contest} */ (null), /** @type {v1.ContestEntry} */ (null), ""];
  const show = (/** @type {Child} */ badge) => entry && refill(result,
    element("div", { class: "go" }, element("p", {}, element("strong", {}, element("bdi", {}, entry.name)), " ", badge),
      link(contestPath(entrant.contest), "Standings", "button")),
    element("dl", { class: "tiles" }, figureTiles(contest, entry)), notice ? note(notice) : null, isLadder && list);
  // A ladder knows an entry by its name. A solo entry that was cut off goes on by its number.
  const request = () => ({ start: isLadder ? { entrant } : { entrant, resumeEntry: entry?.id } });
  await play(isLadder ? "JoinLadder" : "SubmitEntry", request, (/** @type {v1.JoinLadderResponse} */ news) => {
    [contest, entry] = [news.contest ?? contest, news.entry ?? entry];
    if (!news.entry && !news.notice) return;
    notice = news.notice;
    if (news.result) games.splice(0, games.length, news.result, ...games.slice(0, LISTED_GAMES - 1));
    listGames(list, entrant.contest, games, entry.id);
    show(liveChip("playing"));
  }).finally(() => show(chip("open", isLadder ? "left" : "ended")));
}

/** @type {Record<string, Trial>} */
export const TRIALS = {
  watch: { name: "Watch", verb: "Run one game", run: watch,
    fields: async (query) => [await soloFields(query, "10"), seedField("1")] },
  score: { name: "Score", verb: "Score it", run: score,
    fields: async (query) => [await soloFields(query, "10"), seedsField(query, [20, 100, 1000])] },
  battle: { name: "Battle", verb: "Fight", run: battle,
    fields: async (query) => [await battleFields(query, 1), seedsField(query, [5, 25, 100])] },
  enter: { name: "Enter", verb: "Enter the contest", run: enter, fields: entryFields },
};
