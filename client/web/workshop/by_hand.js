// The page on which a visitor plays, alone or in a battle. The visitor is a custom bot to the server. A game that is
// cut off is begun again on its seed, and its moves are sent again.

import { BattleView } from "../battle/battle_view.js";
import { button, element, fill, setAttributes } from "../common/dom.js";
import {
  capitalized, counted, DEATH_WORDS, dotted, figure, OUTCOME_WORDS, outcomeOf, splitBotName,
} from "../common/words.js";
import { facing } from "../game/board.js";
import { CallError, follow } from "../site/connection.js";
import { heading, link, sentence, setPage, tabs } from "../site/frame.js";
import { battleFields, field, menu, queryOf, randomSeed, requestOf, seedField, soloFields } from "../site/play_forms.js";
import { addressOfGame } from "../site/played_game.js";
import { DIRECTIONS } from "../solo/recording.js";
import { SoloView } from "../solo/solo_view.js";
import { Steering } from "./steering.js";
import { directionOf, startOf } from "./turns.js";

const PLAYER = "You";
/** @type {Record<string, string>} By steps a second. */
const SPEEDS = { 0: "key by key", 4: "slow", 7: "normal", 12: "fast" };

/** @param {v1.BattlePosition} position @param {number} turns */
function battleEnding({ snakes: [own, ...rivals] }, turns) {
  const isLast = rivals.every(({ cause }) => cause);
  return [own.cause ? `You ${DEATH_WORDS[own.cause].replace("itself", "yourself")}` : isLast ? "You win!" : "You survived",
    dotted(counted(turns, "turn"), `length ${own.body.length}`)];
}

/** @param {v1.Score} score */
const soloEnding = (score) => [`You ${OUTCOME_WORDS[outcomeOf(score)].replace("itself", "yourself")}`,
  dotted(counted(score.apples, "apple"), counted(score.steps, "step"))];

class Table {
  #figures = element("div", { class: "figures-slot" });
  #banner = element("div", { class: "banner", role: "status" });
  #surface = element("div", { class: "surface", tabindex: -1 });
  #steering = new Steering(this.#surface, () => this.#showPause());
  #game = new AbortController();
  #view = /** @type {SoloView | BattleView} */ (null);
  #moves = /** @type {string[]} */ ([]);

  /** @param {"play" | "battle"} kind @param {HTMLFormElement} form */
  constructor(kind, form) {
    this.kind = kind;
    this.form = form;
    // A keyboard's arrows go on choosing. After a click they should steer.
    let usesPointer = false;
    form.addEventListener("pointerdown", () => { usesPointer = true; });
    form.addEventListener("keydown", () => { usesPointer = false; });
    form.addEventListener("change", () => {
      history.replaceState(null, "", `?${queryOf(form)}`);
      if (usesPointer) this.#surface.focus();
      this.play();
    });
    this.node = element("main", { class: "game by-hand" },
      element("section", { class: "card stage live" }, this.#banner, this.#surface, this.#steering.pad),
      element("aside", {}, this.#figures, form));
  }

  /** @param {string[]} words @param {Child[]} actions */
  #announce([title, explanation], ...actions) {
    fill(this.#banner, element("div", {}, element("h2", {}, title), element("p", { class: "muted" }, explanation)),
      element("div", { class: "buttons" }, actions));
  }

  /** @param {string} words @param {() => unknown} action */
  #mainButton = (words, action) => setAttributes(button(() => {
    this.#surface.focus({ preventScroll: true });
    action();
  }, words), { class: "primary" });

  #showPause() {
    if (this.#game.signal.aborted) return;
    const { isPaused } = this.#steering;
    const [title, verb] = !isPaused ? ["Go!", "Pause"] : this.#moves.length > 0 ? ["Paused", "Go on"] : ["Ready?", "Start"];
    this.#announce([title, "Arrow keys, WASD or swipes steer. Space pauses."],
      this.#mainButton(verb, () => this.#steering.setPaused(!isPaused)));
  }

  // Draws a turn. Returns the steps so far, and the words for the end if that has come.
  /** @param {v1.Turn & v1.BattleTurn} turn @param {v1.BattleRules} rules @returns {[number, string[]?]} */
  #show({ start, delta, position, bots, isOver }, rules) {
    if (start || bots) {
      const seats = bots?.map(({ spec, looks }) => ({ name: splitBotName(spec.name).name, looks }));
      this.#view = start ? new SoloView(start) : new BattleView(rules, seats, [position]);
      fill(this.#surface, setAttributes(this.#view.board.node, { "aria-label": "The board" }));
      fill(this.#figures, this.#view.state);
      this.#steering.reset(this.#moves.at(-1) ?? start?.heading["DIRECTION_".length] ?? "");
    } else if (this.#view instanceof SoloView) {
      this.#view.addDelta(delta);
    } else if (position.turn <= this.#moves.length) {
      // Rivals that outlive the visitor play on unseen, and the board stays as it was before the crash.
      this.#view.positions.push(position);
    }
    const view = this.#view;
    if (view instanceof BattleView) {
      view.draw(view.last, 0);
      return [figure(position.turn), isOver && battleEnding(position, this.#moves.length)];
    }
    const [head, { score }] = [view.draw(view.last, 0), start ?? delta];
    const hasCrashed = view.last > view.recording.stepsMoved;
    view.board.layer("crash", hasCrashed && facing("fatal", head, DIRECTIONS[this.#moves.at(-1)]));
    return [view.last, outcomeOf(score) !== "in_progress" && soloEnding(score)];
  }

  async play() {
    this.#game.abort();
    const [game, moves, query] = [new AbortController(), /** @type {string[]} */ ([]), queryOf(this.form)];
    [this.#game, this.#moves, this.#steering.speed] = [game, moves, Number(query.get("speed"))];
    query.delete("speed");
    query.set("seed", query.get("seed") ?? randomSeed());
    query.set("player", PLAYER);
    const again = this.#mainButton("Play again", () => this.play());
    let rules = /** @type {v1.BattleRules} */ (null);
    try {
      const [method, request] = startOf(requestOf(this.kind, query), PLAYER, 1);
      await follow(method, request, async (/** @type {any} */ { turns = [], results }, _, send) => {
        rules = results?.run?.rules ?? rules;
        for (const turn of turns) {
          const [step, ending] = this.#show(turn, rules);
          if (ending) {
            game.abort();
            this.#announce(ending, again,
              link(addressOfGame(this.kind, query, {}, moves.join("")), "Review", "button"));
            return again.focus({ preventScroll: true });
          }
          moves[step] ??= await this.#steering.nextMove(game.signal);
          const answer = this.kind === "play" ? { moves: moves[step] } : { turn: step, move: directionOf(moves[step]) };
          send({ answers: [answer] });
        }
      }, game.signal);
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      game.abort();
      this.#announce(["This cannot be played", sentence(error.message)], fill(again, "Try again"));
    }
  }
}

export async function showHandPage() {
  const query = new URLSearchParams(location.search);
  const kind = query.has("bot") ? "battle" : "play";
  const form = element("form", { class: "card" },
    tabs([link("/game", "Solo"), link("/game?bot=greedy", "Battle")], Number(kind === "battle")),
    element("div", { class: "fields" }, kind === "battle" ? await battleFields(query, 3) : await soloFields(query),
      field("Speed", /^speed/, menu("speed", Object.keys(SPEEDS), query.get("speed") ?? "7",
        (speed) => capitalized(SPEEDS[speed] ?? speed))),
      seedField(query.get("seed"))));
  form.addEventListener("submit", (event) => event.preventDefault());
  const table = new Table(kind, form);
  setPage("Play", null, heading("Play", null, kind === "battle"
    ? "You are snake 0. Outlive the others, and eat before your health runs out."
    : "Eat apples, and hit nothing. The champion fills the whole board."), table.node);
  await table.play();
}
