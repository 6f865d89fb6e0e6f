// The controls of a replay, its keys, and its place in the page's address.

import { byId, fill, setAttributes } from "../common/dom.js";
import { capitalized, grouped } from "../common/words.js";
import { Playback } from "../game/playback.js";

// Steps a second.
const SPEEDS = [2, 5, 10, 25, 60, 250, 1000, 5000, 25000, 250000];
// Browsers refuse to change the address many times a second.
const ADDRESS_DELAY_MS = 300;
export const LINKED_STEP = /[#&](?:step|turn)=(\d+)$/;

/** @typedef {Record<string, [keys: string[], run: (isFar: boolean) => void]>} Actions By the id of any button. */

/** @param {Actions} actions */
function connectActions(actions) {
  let usesPointer = false;
  for (const [id, [, run]] of Object.entries(actions)) {
    byId(id)?.addEventListener("click", (event) => run(event.shiftKey));
  }
  document.addEventListener("pointerdown", () => { usesPointer = true; });
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Tab") usesPointer = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key === "Enter" && target.id === "step") return target.blur();
    // Space works a control only for whoever tabbed to it. After a click, or a number, it plays.
    const usesKey = key === " "
      ? !usesPointer && target.closest("select, button, summary, [type=checkbox]")
      : target.closest("select, [type=number]");
    const [, run] = Object.values(actions).find(([keys]) => keys.includes(key)) ?? [];
    if (usesKey || !run) return;
    event.preventDefault();
    // Leaving the field also enters its number.
    if (key === " ") target.blur();
    run(event.shiftKey);
  });
}

// Opens at the step in the address, or else at `opensAt`.
/** @param {Story} story @param {number} opensAt */
export function connectControls({ view, stops, turningPoint, onStep }, opensAt) {
  const { unit, first, last } = view;
  const [scrubber, field] = document.querySelectorAll(/** @type {"input"} */ ("#scrubber, #step"));
  const menu = /** @type {HTMLSelectElement} */ (byId("speed"));
  const linkedStep = () => Number(location.hash.match(LINKED_STEP)?.[1] ?? opensAt);
  let isAddressDue = false;
  const playback = new Playback(view, () => SPEEDS[menu.selectedIndex], () => {
    scrubber.valueAsNumber = field.valueAsNumber = playback.step;
    scrubber.setAttribute("aria-valuetext", view.board.node.getAttribute("aria-label"));
    byId("play").setAttribute("aria-label", playback.isPlaying ? "Pause" : "Play");
    // A screen reader could not keep up with a running game.
    view.state.setAttribute("aria-live", playback.isPlaying ? "off" : "polite");
    onStep?.(playback.step);
    if (isAddressDue) return;
    isAddressDue = true;
    setTimeout(() => {
      isAddressDue = false;
      const before = location.hash.replace(LINKED_STEP, "");
      if (playback.step === linkedStep()) return;
      history.replaceState(null, "", `${before}${before ? "&" : "#"}${unit}=${playback.step}`);
    }, ADDRESS_DELAY_MS);
  });

  // None so fast that the game would be over at once.
  const speeds = SPEEDS.filter((steps) => steps <= Math.max(60, (last - first) / 2));
  fill(menu, speeds.map((steps) => new Option(`${grouped(steps)} ${unit}s/s`)));
  menu.selectedIndex = SPEEDS.indexOf(last - first > 2000 ? 25 : 10);
  fill(byId("unit"), capitalized(unit));
  fill(byId("steps"), grouped(last));
  for (const input of [scrubber, field]) {
    setAttributes(input, { min: first, max: last })
      .addEventListener(input === field ? "change" : "input", () => playback.seek(input.valueAsNumber));
  }
  field.addEventListener("focus", () => {
    playback.seek(playback.step);
    field.select();
  });
  const togglePlaying = () =>
    playback.seek(playback.isPlaying || playback.step < last ? playback.step : first, !playback.isPlaying);
  const changeSpeed = (notches = 0) => {
    menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + notches, menu.length - 1));
  };
  connectActions({
    play: [[" ", "k"], togglePlaying],
    back: [["ArrowLeft"], (isFar) => playback.seek(playback.step - (isFar ? 10 : 1))],
    forward: [["ArrowRight"], (isFar) => playback.seek(playback.step + (isFar ? 10 : 1))],
    start: [["Home"], () => playback.seek(first)],
    end: [["End"], () => playback.seek(last)],
    slower: [["-"], () => changeSpeed(-1)],
    faster: [["+", "="], () => changeSpeed(1)],
    previous: [["p"], () => playback.seek(stops.findLast((step) => step < playback.step) ?? first)],
    next: [["n"], () => playback.seek(stops.find((step) => step > playback.step) ?? last)],
    turningPoint: [["w"], () => playback.seek(turningPoint ?? playback.step)],
  });
  addEventListener("hashchange", () => playback.seek(linkedStep()));
  playback.seek(linkedStep());
  return playback;
}
