// The report page: a part for each set of rules, one for each file of battles, and one for the
// learning curves.

function part(title, ...content) {
  return element("section", { class: "stack" }, element("h2", {}, title), content);
}

function resultsPart(section) {
  const entrants = entrantsOf(section);
  const { rules, comparison } = section;
  return part(
    `Rules: ${describeRules(rules)}`,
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
    lineChart("Line chart of mean apples against games of training.",
      lines, "games of training", "mean apples", describe),
    table("The last point of each curve", ["File", "Games", "Last mean", "Last best"], rows)));
}

function headline({ sections, battles, curves }) {
  const runs = sections.flatMap((section) => section.runs);
  const gamesOf = (some) => some.reduce((sum, { summary }) => sum + figure(summary.games), 0);
  const who = runs.length === 1 ? runs[0].label : counted(runs.length, "run");
  return dotted(
    runs.length && `${who}, ${counted(gamesOf(runs), "game")}`,
    battles.length && counted(gamesOf(battles), "battle"),
  ) || counted(curves.length, "training run");
}

// Fills report.html with the data that report_page.cc writes.
function showReport(data) {
  byId("headline").textContent = headline(data);
  document.title = `${headline(data)} \u2013 Snakepit report`;
  fill(byId("report"),
    data.sections.length > 1 && note(`These files have ${data.sections.length} different sets of rules. ` +
      "Bots are compared only under the same rules."),
    data.sections.map(resultsPart),
    data.battles.map(battlesPart),
    data.curves.length > 0 && learningPart(data.curves));
  drawCharts(document);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawCharts(document));
}
