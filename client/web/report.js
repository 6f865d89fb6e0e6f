// The report page: a part for each set of rules, and one for the learning curves.

function part(title, ...content) {
  return element("section", { class: "stack" }, element("h2", {}, title), content);
}

function resultsPart(section) {
  const entrants = entrantsOf(section);
  const { rules, comparison } = section;
  return part(
    `Rules: ${rules}`,
    rankingCard(entrants, comparison),
    outcomesCard(entrants),
    stepsCard(entrants),
    applesCard(entrants),
    appleCostCard(entrants),
    comparison && differencesCard(entrants, comparison));
}

function learningPart(curves) {
  const lines = curves.map(({ file, points }, number) =>
    ({ label: file, number, points: points.map(([x, y, best]) => ({ x, y, best })) }));
  const describe = ({ x, y, best }) =>
    `${tenths(y)} apples, at best ${best}, after ${counted(x, "game")}`;
  const rows = lines.map(({ label, points }) => {
    const { x, y, best } = points.at(-1);
    return [label, grouped(x), tenths(y), grouped(best)];
  });
  return part("Training", card(
    "Learning curves",
    "Each point is the mean of the training games since the point before, random moves included.",
    chart("Line chart of mean apples against games of training.", 340, () =>
      lineChart(lines, "games of training", "mean apples", describe)),
    table("The last point of each curve", ["File", "Games", "Last mean", "Last best"], rows)));
}

function headline({ sections, curves }) {
  const runs = sections.flatMap((section) => section.runs);
  if (runs.length === 0) return counted(curves.length, "training run");
  const games = runs.reduce((sum, { summary }) => sum + figure(summary.games), 0);
  const who = runs.length === 1 ? shortNames(runs)[0] : counted(runs.length, "run");
  return `${who}, ${counted(games, "game")}`;
}

byId("headline").textContent = headline(DATA);
document.title = `${headline(DATA)} \u2013 Snakepit report`;
if (DATA.sections.length > 1) {
  byId("report").append(note(`These files have ${DATA.sections.length} different sets of rules. ` +
    "Bots are compared only under the same rules."));
}
byId("report").append(...DATA.sections.map(resultsPart));
if (DATA.curves.length > 0) byId("report").append(learningPart(DATA.curves));
drawCharts(document);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawCharts(document));
