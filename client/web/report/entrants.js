// The bots of one part of a report, and what keeps a part with a hundred of them short.

// More rows or histograms than this are shown only on request. report.css has it too.
const SHOWN_AT_FIRST = 16;

const entrantOf = (number, name, paint = seriesPaint(number)) =>
  ({ number, name, paint, letter: lettersOf(number) });

// As the server ranks bots: by filled boards, then apples, then fewer steps.
function byOwnFigures({ summary: one }, { summary: other }) {
  return figure(other.fillRate) - figure(one.fillRate) ||
    figure(other.apples?.mean) - figure(one.apples?.mean) ||
    figure(one.filledSteps?.mean) - figure(other.filledSteps?.mean);
}

// A section's runs, best first. Their letters are those of the verdicts.
function entrantsOf({ runs, comparison }) {
  const entrants = runs.map((run, number) => ({ ...run, ...entrantOf(number, run.label) }));
  return comparison ? comparison.ranking.map((number) => entrants[number]) : entrants.sort(byOwnFigures);
}

function pairingOf(comparison, one, other) {
  const [low, high] = [one.number, other.number].sort((a, b) => a - b);
  return comparison.pairings.find(
    ({ first, second }) => figure(first) === low && figure(second) === high);
}

// If there are too many `things` to show at first, a button that calls `reveal`, once.
function showAllButton(count, things, reveal) {
  const node = button(() => { node.remove(); reveal(); }, `Show all ${grouped(count)} ${things}`);
  return count > SHOWN_AT_FIRST && setAttributes(node, { class: "more" });
}

// A table or a list of verdicts, which shows only its first rows until it is asked for more.
function folded(node, things = "bots") {
  const count = node.querySelectorAll("tbody tr, li").length;
  node.classList.toggle("folded", count > SHOWN_AT_FIRST);
  return [node, showAllButton(count, things, () => node.classList.remove("folded"))];
}

// A count above a bar of its share.
function shareCell(games, total, kind = "") {
  return [
    element("span", { class: !games && "muted" }, grouped(games)),
    element("span", { class: `bar ${kind}`, style: { "--share": `${(100 * games) / (total || 1)}%` } }),
  ];
}

function rankedName(entrant, place, detail) {
  return element("div", { class: "entrant", title: entrant.title },
    place && element("span", { class: "rank" }, String(place)),
    element("div", {}, nameTag(entrant), detail && element("small", {}, detail)));
}
