// Each bot against one of them, seed by seed.

const MEASURES = [
  { key: "fillRate", title: "Boards filled", unit: "percentage points", scale: 100, decimals: 1 },
  { key: "apples", title: "Apples", unit: "apples", scale: 1, decimals: 2 },
  { key: "steps", title: "Steps to fill", unit: "steps", scale: 1, decimals: 1 },
];

// The entrant's figure minus the baseline's. Null if no game has it for both.
function differenceFrom(baseline, entrant, comparison, { key, scale }) {
  const difference = pairingOf(comparison, baseline, entrant)[key];
  if (!difference) return null;
  // The server subtracts the earlier bot from the later.
  const factor = entrant.number > baseline.number ? scale : -scale;
  return {
    mean: factor * figure(difference.mean),
    interval: ends(difference.interval)?.map((end) => factor * end).sort((a, b) => a - b),
    games: figure(difference.games),
  };
}

function differenceChart(others, differences, { title, unit, decimals }) {
  const describe = (row) => {
    const { mean, games } = differences[row];
    return `${signed(mean, decimals)} ${unit}, over ${counted(games, "game")}`;
  };
  const recipe = () => {
    const zeroLine = ({ tick }) => colour(tick?.value === 0 ? "--text" : "--line");
    const means = differences.map((one) => one && [one.mean, one.mean]);
    return spanChart(others, [
      { spans: means, thickness: 18, minLength: 2, fill: colour("--text") },
      { spans: differences.map((one) => one?.interval ?? null), thickness: 10 },
    ], axis(unit, { beginAtZero: true, grace: "8%", grid: { color: zeroLine } }), describe);
  };
  return element("figure", {}, element("figcaption", {}, element("strong", {}, title)),
    chart(`The differences in ${unit}, as in the table.`, rowsHeight(others), recipe));
}

function differencesFrom(baseline, entrants, comparison) {
  const others = entrants.filter((entrant) => entrant !== baseline);
  const columns = MEASURES.map((measure) =>
    others.map((entrant) => differenceFrom(baseline, entrant, comparison, measure)));
  const rows = others.map((entrant, row) => [
    nameTag(entrant),
    ...MEASURES.map(({ decimals }, column) => {
      const difference = columns[column][row];
      if (!difference) return muted("none filled by both");
      return estimate(difference.mean, difference.interval, (value) => signed(value, decimals));
    }),
    element("span", { class: "verdict" }, pairingOf(comparison, baseline, entrant).explanation),
  ]);
  const headings = ["Bot", "Filled, % points", "Apples", "Steps to fill", "Verdict"];
  const charts = MEASURES.map((measure, column) =>
    columns[column].some((one) => one?.mean) && differenceChart(others, columns[column], measure));
  return [folded(table("Paired differences", headings, rows)), charts];
}

function differencesCard(entrants, comparison) {
  const menu = element("select", {}, rowLabels(entrants).map((label) => new Option(label)));
  menu.selectedIndex = entrants.findIndex(({ number }) => number === 0);
  const content = () => differencesFrom(entrants[menu.selectedIndex], entrants, comparison);
  const holder = element("div", { class: "stack" }, content());
  menu.addEventListener("change", () => replaceCharts(holder, content()));
  return card(
    "Paired differences",
    "Each bot minus the baseline on the same seeds, with 95% intervals. A verdict also allows " +
      "for the number of tests, so an interval may exclude zero without one.",
    element("label", { class: "baseline" }, "Baseline ", menu),
    holder);
}
