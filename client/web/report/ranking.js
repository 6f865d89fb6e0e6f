// Who did best, and how the games ended.

function meanCell(distribution) {
  if (!distribution) return muted("none filled");
  return estimate(figure(distribution.mean), ends(distribution.meanInterval), tenths);
}

function rankingNotes(entrants, comparison) {
  const notes = entrants.filter(({ summary }) => summary.partial).map((entrant) =>
    note(`${entrant.file} is partial: it has ${grouped(figure(entrant.summary.games))} of ` +
      `${counted(entrant.plannedGames, "planned game")}.`));
  if (comparison?.summaries.some(({ partial }) => partial)) {
    const shared = counted(figure(comparison.summaries[0].games), "seed");
    notes.push(note(`The ranking and the paired differences use the ${shared} that all bots ` +
      "played. The other charts use every game."));
  } else if (!comparison && entrants.length > 1) {
    notes.push(note("No seed is in all of these files, so the bots are neither ranked nor paired. " +
      "They are in the order of their own figures."));
  }
  return notes;
}

function rankingCard(entrants, comparison) {
  const rows = entrants.map((entrant, place) => {
    const summary = comparison?.summaries[entrant.number] ?? entrant.summary;
    return [
      rankedName(entrant, comparison && place + 1, !entrant.name.includes(entrant.file) && entrant.file),
      element("strong", {}, grouped(figure(summary.games))),
      estimate(figure(summary.fillRate), ends(summary.fillRateInterval), percent),
      meanCell(summary.apples),
      meanCell(summary.filledSteps),
    ];
  });
  const verdicts = comparison && entrants.slice(1).map((entrant, above) =>
    element("li", {}, muted(`${above + 1} against ${above + 2}: `),
      pairingOf(comparison, entrants[above], entrant).explanation));
  return card(
    comparison ? "Ranking" : "Results",
    `${comparison ? "By filled boards, then apples, then fewer steps. " : ""}` +
      "Under each mean is its 95% interval.",
    table("Results", ["Bot", "Games", "Boards filled", "Apples", "Steps to fill"], rows),
    verdicts && folded(element("ul", { class: "verdicts" }, verdicts), "verdicts"),
    rankingNotes(entrants, comparison));
}

function outcomesCard(entrants) {
  const counts = entrants.map(({ summary }) =>
    new Map(summary.outcomes.filter(({ games }) => games).map((count) =>
      [outcomeOf(count), figure(count.games)])));
  const outcomes = Object.keys(OUTCOME_WORDS).filter((name) => counts.some((of) => of.has(name)));
  const rows = entrants.map((entrant, row) => [
    nameTag(entrant),
    ...outcomes.map((outcome) =>
      shareCell(counts[row].get(outcome) ?? 0, figure(entrant.summary.games), outcome)),
  ]);
  const headings = ["Bot", ...outcomes.map((outcome) => capitalized(OUTCOME_WORDS[outcome]))];
  return card("Outcomes", "How many games ended each way.", folded(table("Outcomes", headings, rows)));
}
