// The page that `snakepit report` saves: a part for each set of rules, one for each file of battles, and one
// for the learning curves.

import "./report.css";
import { byId, card, element, fill, note } from "../common/dom.js";
import { readSavedData } from "../common/lines.js";
import { table } from "../common/tables.js";
import { counted, describeBattleRules, describeRules, dotted, figure, grouped, tenths } from "../common/words.js";
import { battleCards } from "./battles.js";
import { drawCharts, lineChart } from "./charts.js";
import { differencesCard } from "./differences.js";
import { appleCostCard, applesCard, stepsCard } from "./distributions.js";
import { entrantOf } from "./entrants.js";
import { outcomesCard, rankingCard } from "./ranking.js";

/** @param {string} title @param {Child[]} content */
const part = (title, ...content) => element("section", { class: "stack" }, element("h2", {}, title), content);

/** @param {pages.ReportSection} section */
function resultsPart({ rules, runs, order, comparison }) {
  const entrants = order.map((number) => ({ ...runs[number], ...entrantOf(number, runs[number].label) }));
  return part(`Rules: ${describeRules(rules)}`, rankingCard(entrants, comparison), outcomesCard(entrants),
    stepsCard(entrants), applesCard(entrants), appleCostCard(entrants),
    comparison && differencesCard(entrants, comparison));
}

/** @param {pages.ReportedCurve[]} curves */
function learningPart(curves) {
  /** @param {v1.TrainingProgress} progress */
  const pointOf = ({ games, meanApples, maxApples }) => ({
    x: figure(games),
    y: figure(meanApples),
    words: `${tenths(meanApples)} apples, at best ${grouped(maxApples)}, after ${counted(games, "game")}`,
  });
  const lines = curves.map(({ file, points }, number) => ({ label: file, number, points: points.map(pointOf) }));
  return part("Training", card("Learning curves",
    "Each point is the mean of the training games since the point before, random moves included.",
    lineChart("Line chart of mean apples against games of training.", lines, "games of training", "mean apples"),
    table("The last point of each curve", curves, [
      ["File", ({ file }) => file],
      ["Games", ({ points }) => grouped(points.at(-1).games)],
      ["Last mean", ({ points }) => tenths(points.at(-1).meanApples)],
      ["Last best", ({ points }) => grouped(points.at(-1).maxApples)],
    ])));
}

/** @param {v1.Tuning} tuning */
function tuningPart({ settings: { parameters }, rounds, best, bestValues, conclusion }) {
  const lines = parameters.map(({ name, low = 0, high = 0 }, number) => {
    let played = 0;
    const points = rounds.map(({ games, values }) => {
      played += games;
      const words = `${values[number]} after ${counted(played, "game")}`;
      return { x: played, y: (100 * (values[number] - low)) / (high - low), words };
    });
    return { label: name, number, points };
  });
  return part(`Best: ${best}`, card("The search", conclusion,
    lineChart("Line chart of each parameter against games played.", lines, "games played", "% of its range"),
    table("The best value of each parameter", parameters, [
      ["Parameter", ({ name }) => name],
      ["Range", ({ low = 0, high = 0 }) => `${low} to ${high}`],
      ["Best", (_, number) => String(bestValues[number])],
    ])));
}

await readSavedData((/** @type {pages.Report} */ { sections = [], battles = [], curves = [], tuning }) => {
  const runs = sections.flatMap((section) => section.runs);
  const gamesOf = (/** @type {{summary?: {games?: string}}[]} */ some) =>
    some.reduce((sum, { summary }) => sum + figure(summary.games), 0);
  const headline = dotted(
    runs.length &&
      `${runs.length === 1 ? runs[0].label : counted(runs.length, "run")}, ${counted(gamesOf(runs), "game")}`,
    battles.length && counted(gamesOf(battles), "battle"),
    tuning && `Tuning ${tuning.settings.bot}`,
  ) || counted(curves.length, "training run");
  fill(byId("headline"), headline);
  document.title = `${headline} \u2013 Snakepit report`;
  fill(byId("report"),
    sections.length > 1 &&
      note(`These files have ${sections.length} different sets of rules. Bots are compared only under the same rules.`),
    tuning && tuningPart(tuning),
    sections.map(resultsPart),
    battles.map((each) => part(`Battles of ${each.file}: ${describeBattleRules(each.run.rules)}`, battleCards(each))),
    curves.length > 0 && learningPart(curves));
});
document.querySelector(".waiting").remove();
drawCharts(document);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawCharts(document));
