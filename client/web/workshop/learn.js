// The page on which the server trains a network: its curve, beside a game of its latest model.

import { button, download, element, fill, refill, setAttributes } from "../common/dom.js";
import { counted, figure, grouped, percent, tenths } from "../common/words.js";
import { Playback } from "../game/playback.js";
import { drawCharts, lineChart, replaceCharts } from "../report/charts.js";
import { ask, follow, sleep } from "../site/connection.js";
import { emptyState, heading, setPage, showProblem, tile } from "../site/frame.js";
import { field, menu, randomSeed, sizeField } from "../site/play_forms.js";
import { soloStory } from "../solo/solo_story.js";
import { loadLibrary } from "./editor.js";
import { JobForm } from "./job_form.js";

/** @type {Record<string, string[]>} */
const VISIONS = {
  VISION_SENSES: ["14 senses", "It senses danger, its heading, the way to the apple, and the room each way."],
  VISION_TAIL_SENSES: ["Senses and its tail", "It also senses which ways lead to its own tail, and so traps itself less."],
  VISION_BOARD: ["The whole board", "It sees every cell, and must find out what each means. That takes far longer."],
};
const STEPS_A_SECOND = 20;
// A game makes way for that of a newer model after this long.
const LEAST_SHOWN_MS = 4000;

/** @param {URLSearchParams} query @returns {v1.TrainingSettings} */
function settingsOf(query) {
  const [size, apple, death, step] = ["size", "apple", "death", "step"].map((name) => Number(query.get(name)));
  return { rules: { width: size, height: size }, vision: /** @type {v1.Vision} */ (query.get("vision")),
    shaping: query.has("shaping"), rewards: { apple, death, step } };
}

function settingsFields() {
  const vision = menu("vision", Object.keys(VISIONS), "VISION_SENSES", (name) => VISIONS[name][0]);
  const explanation = element("small", { class: "whole" });
  const explain = () => fill(explanation, VISIONS[vision.value][1]);
  vision.addEventListener("change", explain);
  const reward = (label = "", name = "", value = 0) => field(label, /rewards/,
    element("input", { type: "number", name, value, step: "any", min: -1000, max: 1000, required: true }));
  return [field("It sees", /vision|hidden/, vision), sizeField([6, 8, 10, 12, 18], "10"),
    field("Games", /games/, menu("games", [300, 1500, 5000], "1500", (games) => grouped(games))),
    reward("An apple pays", "apple", 10),
    field("Nearing one pays", /shaping/, menu("shaping", ["on", ""], "on", (value) => (value ? "a little" : "nothing"))),
    reward("Dying pays", "death", -10), reward("A step pays", "step", 0),
    explain()];
}

class Lesson {
  #curve = element("div", { class: "stack" }, emptyState("The learning curve", "It begins with random moves."));
  #tiles = element("dl", { class: "tiles" });
  #game = element("section", { class: "card stack latest" },
    emptyState("Its latest game", "The network plays by itself, with no help."));
  #save = setAttributes(button(() => download(this.#fileName, "application/octet-stream",
    Uint8Array.from(atob(this.#latest.model), (byte) => byte.charCodeAt(0))), "Download the model"), { id: "download" });
  #usage = element("small");
  #footer = element("div", { class: "go", hidden: true }, this.#usage, this.#save);
  #latest = /** @type {v1.Checkpoint} */ (null);
  #fileName = "";
  #showing = new AbortController();

  node = element("div", { class: "pair" },
    element("section", { class: "card stack" }, this.#tiles, this.#curve, this.#footer), this.#game);

  /** @param {URLSearchParams} query @param {AbortSignal} signal */
  async train(query, signal) {
    const [settings, games] = [settingsOf(query), query.get("games")];
    const [plan] = await ask("PlanTraining", { settings }, signal);
    if (!plan) return;
    this.#showing.abort();
    [this.#latest, this.#fileName, this.#showing, this.#footer.hidden] = [null, plan.fileName, new AbortController(), true];
    fill(this.#usage, element("code", {}, `snakepit eval net:model=${plan.fileName} --size ${settings.rules.width}`));
    const lines = ["Mean", "Best"].map((label, i) => ({ label, number: 2 * i, points: [] }));
    replaceCharts(this.#curve,
      lineChart("Line chart of apples against games of training.", lines, "games of training", "apples in a game"));
    let isDue = false;
    // After a restart of the server, it goes on from its last model.
    const request = () => ({ settings, games, checkpointGames: String(figure(games) > 1500 ? 100 : 30),
      resumeFrom: this.#latest?.model });
    await follow("Train", request, ({ start, progress, checkpoint }) => {
      for (const { points } of lines) while (start && points.at(-1)?.x > figure(start.games)) points.pop();
      if (checkpoint) {
        const isFirst = !this.#latest;
        [this.#latest, this.#footer.hidden] = [checkpoint, false];
        if (isFirst) this.#showGames(settings.rules, this.#showing.signal).catch(showProblem);
      }
      if (!progress) return;
      [progress.meanApples, progress.maxApples].map(figure).forEach((apples, i) => {
        lines[i].points.push({ x: figure(progress.games), y: apples, words: `${tenths(apples)} apples` });
      });
      refill(this.#tiles, tile("Games", grouped(progress.games)), tile("Apples", tenths(progress.meanApples)),
        tile("Random moves", percent(figure(progress.exploration))));
      if (!isDue) setTimeout(() => { isDue = false; Chart.getChart(this.#curve.querySelector("canvas")).update(); }, 200);
      isDue = true;
    }, signal);
  }

  // One game after another, each of the latest model.
  /** @param {v1.Rules} rules @param {AbortSignal} signal */
  async #showGames(rules, signal) {
    // A young network would circle for a long time.
    const starveSteps = String(rules.width * rules.height);
    while (!signal.aborted) {
      const shown = this.#latest;
      const bot = { name: "net:model=latest,guard=false", attachments: [{ name: "model", data: shown.model }] };
      const pieces = await ask("ViewGame", { solo: { bot, rules: { ...rules, starveSteps } }, seed: randomSeed() }, signal);
      if (signal.aborted) return;
      const { view, outcome } = soloStory(pieces);
      const title = element("div", { class: "title" }, element("h3", {}, `After ${counted(shown.games, "game")}`));
      fill(this.#game, title, view.board.node, view.state);
      const playback = new Playback(view, () => STEPS_A_SECOND, () => {});
      playback.seek(0, true);
      const deadline = Date.now() + LEAST_SHOWN_MS;
      while (playback.isPlaying && !signal.aborted && (shown === this.#latest || Date.now() < deadline)) await sleep(100);
      if (playback.isPlaying) continue;
      fill(title, title.firstChild, outcome);
      await sleep(1000);
    }
  }
}

export async function showLearnPage() {
  await loadLibrary("/chart.js");
  const lesson = new Lesson();
  const job = new JobForm("Start", settingsFields(), (query, signal) => lesson.train(query, signal));
  setPage("Watch it learn", null,
    heading("Watch it learn", null, "A small network plays game after game, and is told only what each step paid."),
    element("main", { class: "stack learn" }, element("section", { class: "card" }, job.node), lesson.node));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawCharts(document));
}
