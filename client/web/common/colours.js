// The colours of bots, and the letters beside them, so that no reader depends on colour alone.

import { element } from "./dom.js";

const SERIES_COLOURS = 8;

/** @param {number} number */
const seriesVariable = (number) => `--series-${number % SERIES_COLOURS}`;
/** @param {number} number */
export const seriesPaint = (number) => ({ colour: `var(${seriesVariable(number)})`, ink: "var(--card)" });

// A bot has the colour that it asks for, unless one before it has nearly the same.
/** @param {{looks?: v1.Looks}[]} bots */
export function paintsOf(bots) {
  const taken = /** @type {number[][]} */ ([]);
  const isFree = (rgb = [0]) => taken.every((other) => Math.hypot(...rgb.map((c, i) => c - other[i])) > 60);
  const paints = bots.map(({ looks }) => {
    const rgb = channelsOf(looks?.color);
    if (!rgb || !isFree(rgb)) return null;
    taken.push(rgb);
    const isLight = 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2] > 140;
    return { colour: looks.color, ink: isLight ? "#10140f" : "#ffffff" };
  });
  const style = getComputedStyle(document.documentElement);
  const series = [...Array(SERIES_COLOURS).keys()];
  const free = series.filter((number) =>
    isFree(channelsOf(style.getPropertyValue(seriesVariable(number)).trim())));
  const spare = [...new Set([...free, ...series])];
  let used = 0;
  return paints.map((paint) => paint ?? seriesPaint(spare[used++ % SERIES_COLOURS]));
}

/** @param {string} [colour] */
export const channelsOf = (colour) =>
  colour?.match(/^#([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i)?.slice(1).map((hex) => parseInt(hex, 16));

/** @param {Tagged} bot */
export const letterTag = ({ letter, paint }) =>
  element("b", { class: "letter", style: { background: paint.colour, color: paint.ink } }, letter);

/** @param {Tagged} bot */
export const nameTag = (bot) => element("span", { class: "name" }, letterTag(bot), element("bdi", {}, bot.name));
