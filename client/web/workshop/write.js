// The page on which a visitor writes a bot, and tries it.

import { button, element, fill, setAttributes } from "../common/dom.js";
import { heading, setPage, tabs } from "../site/frame.js";
import { Editor } from "./editor.js";
import { JobForm } from "./job_form.js";
import { BotError, Sandbox } from "./sandbox.js";
import { TRIALS } from "./trials.js";
import { playWith } from "./turns.js";

/** @param {Editor} editor @param {import("./trials.js").Trial} trial @param {URLSearchParams} query */
async function panelOf(editor, { verb, fields, run }, query) {
  const result = element("div", { class: "stack result" });
  // Leaving the page would end a run, and lose its result.
  result.addEventListener("click", ({ target }) => {
    const link = /** @type {Element} */ (target).closest("a");
    // A tab that has an opener is given its token.
    if (link) setAttributes(link, { target: "_blank", rel: "opener" });
  });
  const job = new JobForm(verb, await fields(query), async (settings, signal) => {
    editor.clear();
    fill(result);
    const bot = new Sandbox(editor.source, ({ printed, fault, moves }, news) => {
      editor.print(printed);
      if (!fault || !news || editor.hasFault) return;
      editor.showFault(fault, `First in game ${news.game + 1}, at step ${news.step + moves.length}.`);
    }, signal);
    try {
      await run(settings, result, (method, request, take) => playWith(bot, method, request, take, signal));
    } catch (error) {
      if (!(error instanceof BotError)) throw error;
      if (!signal.aborted) editor.showFault(error);
    }
  });
  return { job, node: element("div", { class: "stack panel" }, job.node, result) };
}

export async function showWritePage() {
  const [query, editor] = [new URLSearchParams(location.search), new Editor()];
  const names = Object.keys(TRIALS);
  const [panels] = await Promise.all([Promise.all(names.map((name) => panelOf(editor, TRIALS[name], query))),
    editor.load()]);
  const bar = element("div");
  let chosen = names.indexOf(query.has("contest") ? "enter" : "watch");
  const buttons = names.map((name, place) => button(() => {
    choose(place);
    buttons[place].focus();
  }, TRIALS[name].name));
  // A trial that is out of sight goes on, so a bot can stay in a ladder while its next version is written.
  function choose(place = chosen) {
    chosen = place;
    fill(bar, tabs(buttons, place));
    for (const panel of panels) panel.node.hidden = panel !== panels[place];
  }
  choose();
  setPage("Write a bot", null,
    heading("Write a bot", null, "Your code runs only in this browser, which also keeps it for next time."),
    element("main", { class: "workshop" }, editor.node,
      element("section", { class: "card stack" }, bar, panels.map(({ node }) => node))));
  editor.open({ run: () => panels[chosen].job.restart(), leave: () => panels[chosen].job.button.focus() });
  addEventListener("beforeunload", (event) => panels[names.indexOf("enter")].job.isRunning && event.preventDefault());
}
