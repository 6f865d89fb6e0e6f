// What an organizer can do on a contest's page. The server logs each act, and refuses anyone else.

import { element, fill, refill } from "../common/dom.js";
import { capitalized, dotted, figure } from "../common/words.js";
import { ask, CallError } from "./connection.js";
import { contestPath, dateOf } from "./contest_words.js";
import { clearFaults, field, menu, showFault } from "./play_forms.js";

/** @typedef {(values: Record<string, string>) => Promise<unknown>} Action */

const SWITCHES = /** @type {const} */ ([
  ["isPublic", "Listed for visitors"], ["refusesBuiltIn", "Own bots only"], ["oneEntryEach", "One ranked entry each"]]);

/** @param {string} label @param {string} name @param {Attributes} attributes */
const input = (label, name, attributes = {}) =>
  field(label, new RegExp(`${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}$`),
    element("input", { type: "text", name, ...attributes }));

// In the organizer's own time zone, as the field wants it.
/** @param {string} [seconds] */
function localTime(seconds) {
  const date = new Date(1000 * figure(seconds));
  return seconds ? new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16) : "";
}

export class Corrections {
  #forms = element("div", { class: "stack" });
  #acts = element("ol", { class: "acts", "aria-live": "polite" });
  #entries = element("select", { name: "entry", required: true });
  #standings = /** @type {v1.Standings} */ (null);
  #shown = "";
  node = element("details", { class: "card corrections", hidden: true },
    element("summary", {}, "Organize this contest"), this.#forms, this.#acts);

  /** @param {string} address The name or the link by which the page knows the contest. */
  constructor(address) {
    this.address = address;
    this.node.addEventListener("toggle", () => this.#listActs());
  }

  /** @param {v1.Standings} standings */
  take(standings) {
    this.#standings = standings;
    const { link, settings, isClosed } = standings.contest;
    // Only an organizer is sent the link.
    this.node.hidden = !link;
    if (!link) return;
    // By number, so that they keep their places while the ranks change.
    const [chosen, entries] = [this.#entries.value, (standings.entries ?? []).filter(({ user }) => user)];
    refill(this.#entries, entries.sort((one, other) => one.id - other.id)
      .map(({ id, name }) => element("option", { value: id, "data-key": id }, `${id}: ${name}`)));
    // An entry that has gone must not leave its neighbour chosen.
    if (chosen) this.#entries.value = chosen;
    const isFinal = standings.finals?.at(-1).state === "FINAL_STATE_RUNNING";
    const shown = JSON.stringify([settings, isClosed, isFinal]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const hadFocus = this.#forms.contains(document.activeElement);
    fill(this.#forms, this.#settingsForm(isFinal), this.#entryForms(), settings.ladder && !isFinal && this.#finalForm());
    if (hadFocus) this.node.querySelector("summary").focus({ preventScroll: true });
  }

  get #link() {
    return this.#standings.contest.link;
  }

  /** @param {v1.CorrectContestRequest} correction */
  #correct = (correction) => ask("CorrectContest", { contest: this.#link, ...correction });

  async #listActs() {
    if (!this.node.open) return;
    const [{ acts }] = await ask("ListContestActs", { contest: this.#link });
    fill(this.#acts, acts?.slice(-20).reverse().map(({ time, organizer, description }) =>
      element("li", {}, capitalized(description), element("small", {}, dotted(dateOf(time), organizer)))));
  }

  /** @param {string} title @param {Child[]} fields @param {Record<string, Action>} actions By their buttons' words. */
  #form(title, fields, actions) {
    const form = element("form", { class: "fields", "aria-label": title }, element("h3", { class: "whole" }, title), fields,
      element("div", { class: "buttons" }, Object.keys(actions).map((words) => element("button", {}, words))));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      clearFaults(form);
      try {
        await actions[event.submitter.textContent](/** @type {any} */ (Object.fromEntries(new FormData(form))));
        await this.#listActs();
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        showFault(form, error);
      }
    });
    return form;
  }

  /** @param {boolean} isFinal */
  #settingsForm(isFinal) {
    const { settings, isClosed } = this.#standings.contest;
    const number = { type: "number", min: 1, max: 999_999_999, required: true };
    /** @param {Record<string, string>} values */
    const changesOf = ({ name, closingTime, entriesPerDay, moveTimeoutMs, ...switches }) => {
      /** @type {v1.SettingsChange} */
      const wanted = { name, entriesPerDay: Number(entriesPerDay), moveTimeoutMs: Number(moveTimeoutMs),
        ...Object.fromEntries(SWITCHES.map(([key]) => [key, key in switches])) };
      if (closingTime !== localTime(settings.closingTime)) wanted.closingTime = String(Date.parse(closingTime) / 1000 || 0);
      // What has not been touched may be one that cannot change now.
      return Object.fromEntries(Object.entries(wanted)
        .filter(([key, value]) => value !== (/** @type {any} */ (settings)[key] ?? false)));
    };
    /** @type {Action} */
    const save = async (values) => {
      const [{ contest }] = await this.#correct({ settings: changesOf(values) });
      if (contest.settings.name === settings.name || this.address === contest.link) return;
      location.replace(contestPath(contest.settings.name));
    };
    const close = async () => confirm(isFinal ? "Call off the final?" : "Close it? Games that are open are cut off.") &&
      await ask("CloseContest", { contest: this.#link });
    return this.#form("Settings", [
      input("Name", "name", { value: settings.name, required: true }),
      input("Closes", "closingTime", { type: "datetime-local", value: localTime(settings.closingTime) }),
      input("Entries a day", "entriesPerDay", { ...number, value: settings.entriesPerDay }),
      input("Ms for a move", "moveTimeoutMs", { ...number, value: settings.moveTimeoutMs }),
      element("div", { class: "whole switches" }, SWITCHES.map(([name, words]) => element("label", {},
        element("input", { type: "checkbox", name, checked: Boolean(settings[name]) }), words))),
    ], {
      Save: save,
      ...(isClosed && !isFinal
        ? { Reopen: (values) => this.#correct({ settings: { ...changesOf(values), reopen: true } }) }
        : { [isFinal ? "Call off the final" : "Close now"]: close }),
    });
  }

  #entryForms() {
    return [
      this.#form("An entry", [field("Entry", /entry$/, this.#entries), input("New name", "name")], {
        Rename: ({ entry, name }) => this.#correct({ renameEntry: { entry: Number(entry), name } }),
        Remove: ({ entry }) => this.#correct({ removeEntry: { entry: Number(entry) } }),
      }),
      this.#form("A removed entry", [input("Its number", "entry", { type: "number", min: 1, required: true })],
        { "Put it back": ({ entry }) => this.#correct({ removeEntry: { entry: Number(entry), undo: true } }) }),
      this.#form("A user", [input("User", "user", { required: true })], {
        Bar: ({ user }) => this.#correct({ barUser: { user } }),
        "Lift the bar": ({ user }) => this.#correct({ barUser: { user, undo: true } }),
      }),
    ];
  }

  #finalForm() {
    /** @type {Action} */
    const start = async ({ kind, games, top }) => confirm("Close the ladder, and start the final?") &&
      await ask("StartFinal", { contest: this.#link, top: Number(top) || undefined,
        settings: { isBracket: kind === "knock-out", games: Number(games) } });
    return this.#form("A final", [
      field("Kind", /bracket/, menu("kind", ["round robin", "knock-out"], "round robin")),
      field("Games a pair", /games/, menu("games", [2, 4, 10, 20], "4")),
      field("Among", /top/, menu("top", ["", 2, 4, 8, 16], "", (top) => (top ? `the best ${top}` : "all users"))),
    ], { "Start the final": start });
  }
}
