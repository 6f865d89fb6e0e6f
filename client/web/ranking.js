// Who did best, and how the games ended.

function meanCell(distribution) {
  if (!distribution) return element("span", { class: "muted" }, "none filled");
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
    notes.push(note("No seed is in all of these files, so the bots are neither ranked nor paired."));
  }
  return notes;
}

function rankingCard(entrants, comparison) {
  const rows = entrants.map((entrant, place) => {
    const summary = comparison?.summaries[entrant.number] ?? entrant.summary;
    const revision = entrant.revision ? `, revision ${entrant.revision}` : "";
    const rank = comparison && element("span", { class: "rank" }, String(place + 1));
    return [
      element("div", { class: "entrant", title: entrant.bot + revision }, rank,
        element("div", {}, nameTag(entrant), element("small", {}, entrant.file))),
      element("strong", {}, grouped(figure(summary.games))),
      estimate(figure(summary.fillRate), ends(summary.fillRateInterval), percent),
      meanCell(summary.apples),
      meanCell(summary.filledSteps),
    ];
  });
  const verdicts = comparison && entrants.slice(1).map((entrant, above) =>
    element("li", {}, element("span", { class: "muted" }, `${above + 1} against ${above + 2}: `),
      pairingOf(comparison, entrants[above], entrant).explanation));
  return card(
    comparison ? "Ranking" : "Results",
    `${comparison ? "By filled boards, then apples, then fewer steps. " : ""}` +
      "Under each mean is its 95% interval.",
    table("Results", ["Bot", "Games", "Boards filled", "Apples", "Steps to fill"], rows),
    verdicts && element("ul", { class: "verdicts" }, verdicts),
    rankingNotes(entrants, comparison));
}

function outcomesCard(entrants) {
  const counts = entrants.map(({ summary }) =>
    new Map(summary.outcomes.filter(({ games }) => games).map(({ outcome, games }) =>
      [outcome.replace("OUTCOME_", "").toLowerCase(), figure(games)])));
  const outcomes = Object.keys(OUTCOME_WORDS).filter((name) => counts.some((of) => of.has(name)));
  const rows = entrants.map((entrant, row) => [
    nameTag(entrant),
    ...outcomes.map((outcome) => {
      const games = counts[row].get(outcome) ?? 0;
      const share = games / figure(entrant.summary.games);
      const bar = element("span", { class: `bar ${outcome}`, style: `--share: ${100 * share}%` });
      return [element("span", { class: games ? "" : "muted" }, grouped(games)), bar];
    }),
  ]);
  const headings = ["Bot", ...outcomes.map((outcome) => capitalized(OUTCOME_WORDS[outcome]))];
  return card("Outcomes", "How many games ended each way.", table("Outcomes", headings, rows));
}
