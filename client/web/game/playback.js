// The clock of a replay, with its controls, its keys and its place in the page's address.

// Steps a second.
const SPEEDS = [2, 5, 10, 25, 60, 250, 1000, 5000, 25000, 250000];
const FASTEST_GLIDING_SPEED = 25;
// The timeline's SVG is this wide and 100 high.
const TIMELINE_COLUMNS = 500;
// Browsers refuse to change the address many times a second.
const ADDRESS_DELAY_MS = 300;

const timelineKey = (kind, words) => element("span", {}, element("i", { class: kind }), words);

class Playback {
  // In steps. Between two of them only while playing.
  #clock;
  // The pending animation frame, while playing.
  #frame = null;
  #addressTimer = null;
  #usesPointer = false;

  // `unit` is "step" or "turn", which count from `first` to `last`. `draw` gets one of them, and
  // how far the next has got. `keys` maps more keys to functions that give a step to go to.
  constructor({ unit, first = 0, last, opensAt = first, speed, draw, keys = {} }) {
    Object.assign(this, { unit, first, last, opensAt, draw });
    this.#clock = first;
    const stride = (sign) => (far) => this.seek(this.step + sign * (far ? 10 : 1));
    // By the id of the button, where there is one.
    this.actions = {
      play: { keys: [" ", "k"], run: () => this.setPlaying(this.#frame === null) },
      back: { keys: ["ArrowLeft"], run: stride(-1) },
      forward: { keys: ["ArrowRight"], run: stride(1) },
      start: { keys: ["Home"], run: () => this.seek(first) },
      end: { keys: ["End"], run: () => this.seek(last) },
      slower: { keys: ["-"], run: () => this.#changeSpeed(-1) },
      faster: { keys: ["+", "="], run: () => this.#changeSpeed(1) },
    };
    for (const [key, target] of Object.entries(keys)) {
      this.actions[key] = { keys: [key], run: () => this.seek(target(this.step) ?? this.step) };
    }
    this.#connectControls(speed);
    addEventListener("hashchange", () => this.#seekAsLinked());
    this.#seekAsLinked();
  }

  get step() {
    return Math.floor(this.#clock);
  }

  seek(step) {
    this.#clock = Math.max(this.first, Math.min(Math.floor(step) || 0, this.last));
    this.setPlaying(false);
  }

  setPlaying(plays) {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#clock = plays && this.#clock >= this.last ? this.first : this.step;
    byId("play").classList.toggle("playing", plays);
    byId("play").setAttribute("aria-label", plays ? "Pause" : "Play");
    // A screen reader could not keep up with a running game.
    document.querySelector(".now").setAttribute("aria-live", plays ? "off" : "polite");
    this.#show();
    let before = null;
    const tick = (now) => {
      // Bounded, so that the game waits for a hidden tab.
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      before = now;
      this.#clock = Math.min(this.#clock + seconds * this.#speed(), this.last);
      if (this.#clock === this.last) return this.setPlaying(false);
      this.#show();
      this.#frame = requestAnimationFrame(tick);
    };
    if (plays) this.#frame = requestAnimationFrame(tick);
  }

  jumpButton(words, step) {
    const node = button(() => this.seek(step), words, element("b", {}, ` ${this.unit} ${step}`));
    return setAttributes(node, { class: "jump" });
  }

  #speed() {
    return SPEEDS[byId("speed").selectedIndex];
  }

  #changeSpeed(notches) {
    const menu = byId("speed");
    menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + notches, menu.length - 1));
  }

  #show() {
    const glides = this.#speed() <= FASTEST_GLIDING_SPEED && !prefersStillness();
    this.draw(this.step, glides ? this.#clock - this.step : 0);
    const place = `${capitalized(this.unit)} ${grouped(this.step)} of ${grouped(this.last)}`;
    byId("scrubber").value = byId("step").value = this.step;
    byId("scrubber").setAttribute("aria-valuetext", place);
    byId("board").setAttribute("aria-label", place);
    this.#addressTimer ??= setTimeout(() => {
      this.#addressTimer = null;
      if (this.step !== this.#linkedStep()) history.replaceState(null, "", `#${this.unit}=${this.step}`);
    }, ADDRESS_DELAY_MS);
  }

  #linkedStep() {
    return Number(location.hash.match(/^#(?:step|turn)=(\d+)$/)?.[1] ?? this.opensAt);
  }

  #seekAsLinked() {
    this.seek(this.#linkedStep());
  }

  // Space works a control only for whoever tabbed to it. After a click, or a number, it plays.
  #onKey(event) {
    if (event.key === "Tab") this.#usesPointer = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isIn = (selector) => event.target.closest(selector);
    if (key === "Enter" && isIn("#step")) return event.target.blur();
    const usesKey = key === " "
      ? !this.#usesPointer && isIn("select, button, summary, [type=checkbox]")
      : isIn("select, [type=number]");
    const action = Object.values(this.actions).find(({ keys }) => keys.includes(key));
    if (usesKey || !action) return;
    event.preventDefault();
    // Leaving the field also enters its number.
    if (key === " ") event.target.blur();
    action.run(event.shiftKey);
  }

  #connectControls(speed) {
    // None so fast that the game would be over at once.
    const speeds = SPEEDS.filter((steps) => steps <= Math.max(60, (this.last - this.first) / 2));
    fill(byId("speed"), speeds.map((steps) => new Option(`${grouped(steps)} ${this.unit}s/s`)));
    byId("speed").selectedIndex = SPEEDS.indexOf(speed);
    byId("unit").textContent = capitalized(this.unit);
    byId("steps").textContent = grouped(this.last);
    for (const [id, type] of [["scrubber", "input"], ["step", "change"]]) {
      setAttributes(byId(id), { min: this.first, max: this.last })
        .addEventListener(type, (event) => this.seek(event.target.valueAsNumber));
    }
    byId("step").addEventListener("focus", (event) => {
      this.setPlaying(false);
      event.target.select();
    });
    for (const [id, { run }] of Object.entries(this.actions)) {
      byId(id)?.addEventListener("click", (event) => run(event.shiftKey));
    }
    document.addEventListener("pointerdown", () => { this.#usesPointer = true; });
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }
}
