// The card in which a visitor writes a bot: CodeMirror, the bot's fault, and what it has printed.

import { button, download, element, fill, setAttributes } from "../common/dom.js";
import { sentence } from "../site/frame.js";

export const BOT_NAME = "bot.js";
const KEY = "snakepit.bot.v1";
const MOST_LINES = 200;

const STATE = [
  ["width, height", "The board"],
  ["head, body", "Your snake. The body is a list of cells, head first."],
  ["apples", "Oldest first. In a battle there may be none."],
  ["walls, rivals", "A list of cells, and a list of bodies"],
  ["heading", "The way in which you last moved"],
  ["safe_moves", "The moves that do not die at once. There may be none."],
  ["game, step, health", "The game's number, the steps so far, and 100 down to 0"],
  ["mode, map, hazards, hazard_damage, snakes, seat", "For battles"],
];

/** @param {string} address */
export const loadLibrary = (address) => import(address);

export class Editor {
  #holder = element("div", { class: "code" });
  #fault = element("div", { id: "fault", role: "alert" });
  #output = element("pre", { id: "printed", tabindex: 0, "aria-label": "What the bot has printed" });
  #printed = /** @type {string[]} */ ([]);
  #mirror = /** @type {any} */ (null);
  #marked = /** @type {object} */ (null);
  #starter = "";
  #isDue = false;

  node = element("section", { class: "card editor" },
    element("div", { class: "bar" }, element("h2", {}, element("code", {}, BOT_NAME)),
      button(() => confirm("Replace your code with the starter?") && this.#mirror.setValue(this.#starter), "Start over"),
      setAttributes(button(() => download(BOT_NAME, "text/javascript", this.source), "Download"), { id: "download" })),
    this.#holder, this.#fault, this.#output,
    element("details", {}, element("summary", {}, "What ", element("code", {}, "state"), " holds, and keys"),
      element("dl", {}, STATE.map(([names, meaning]) =>
        [element("dt", {}, element("code", {}, names)), element("dd", {}, meaning)]),
      element("dt", {}, element("kbd", {}, "Ctrl"), " ", element("kbd", {}, "Enter")), element("dd", {}, "Run"),
      element("dt", {}, element("kbd", {}, "Esc")), element("dd", {}, "Leave the editor"))));

  async load() {
    const [starter] = await Promise.all([fetch("/bot.js"), loadLibrary("/codemirror.js")]);
    this.#starter = await starter.text();
  }

  // Needs `node` to be on the page.
  /** @param {{run: () => void, leave: () => void}} actions */
  open({ run, leave }) {
    this.#mirror = CodeMirror(this.#holder, {
      value: localStorage.getItem(KEY) ?? this.#starter,
      mode: "javascript",
      lineNumbers: true,
      lineWrapping: true,
      matchBrackets: true,
      tabSize: 2,
      screenReaderLabel: "Your bot's code. Escape leaves the editor.",
      extraKeys: { "Ctrl-Enter": run, "Cmd-Enter": run, Esc: leave, Tab: "indentMore", "Shift-Tab": "indentLess",
        "Ctrl-/": "toggleComment", "Cmd-/": "toggleComment" },
    });
    this.#mirror.on("changes", (/** @type {unknown} */ _, /** @type {{origin: string}[]} */ [{ origin }]) => {
      if (origin !== "tab") localStorage.setItem(KEY, this.source);
    });
    // Otherwise a key in an older tab would wipe out what was written in a newer one.
    addEventListener("storage", ({ key, newValue }) => {
      if (key === KEY && newValue !== null) this.#mirror.replaceRange(newValue, { line: 0, ch: 0 }, { line: Infinity }, "tab");
    });
  }

  get source() {
    return /** @type {string} */ (this.#mirror.getValue());
  }

  clear() {
    if (this.#marked) this.#mirror.removeLineClass(this.#marked, "background", "at-fault");
    [this.#marked, this.#printed] = [null, []];
    fill(this.#fault);
    fill(this.#output);
  }

  /** @param {string[]} lines */
  print(lines) {
    if (lines.length === 0) return;
    if (!this.#isDue) {
      // A bot can print far more often than a screen can show.
      this.#isDue = true;
      requestAnimationFrame(() => {
        this.#isDue = false;
        fill(this.#output, this.#printed.join("\n") || null).scrollTop = this.#output.scrollHeight;
      });
    }
    this.#printed = [...this.#printed, ...lines].slice(-MOST_LINES);
  }

  get hasFault() {
    return this.#fault.hasChildNodes();
  }

  /** @param {BotFault} fault @param {string} [when] */
  showFault({ message, line }, when) {
    // An error at the end of the text lies on the line after the last.
    const row = Math.min(line, this.#mirror.lineCount()) - 1;
    const goThere = () => {
      this.#mirror.setCursor(this.#marked ? this.#mirror.getLineNumber(this.#marked) ?? row : row);
      this.#mirror.focus();
    };
    fill(this.#fault, row >= 0 && button(goThere, `Line ${row + 1}`),
      element("p", {}, sentence(message), when && element("small", {}, when))).scrollIntoView({ block: "nearest" });
    if (!(row >= 0)) return;
    this.#marked = this.#mirror.addLineClass(row, "background", "at-fault");
    this.#mirror.scrollIntoView({ line: row, ch: 0 }, 60);
  }
}
