// The part of a report for one file of battles.

const BATTLE_VERDICT_WORDS = {
  VERDICT_NOT_ENOUGH_DATA: "Too few games to tell",
  VERDICT_NO_DIFFERENCE: "No difference was found",
  VERDICT_FIRST_IS_BETTER: "Worse than A",
  VERDICT_SECOND_IS_BETTER: "Better than A",
};

const gamesPlayed = ({ wins, draws, losses }) => figure(wins) + figure(draws) + figure(losses);

function sprtNote({ elo0 = 0, elo1 = 0 }, { llr = 0, lowerBound, upperBound, decision }) {
  const verdict = {
    SPRT_DECISION_ELO0: `The games favor ${signed(elo0)}.`,
    SPRT_DECISION_ELO1: `The games favor ${signed(elo1)}.`,
  }[decision] ?? "It needs more games.";
  return note(`A sequential test asked whether B is ${signed(elo0)} or ${signed(elo1)} Elo from A. `,
    element("strong", {}, verdict), ` Its log-likelihood ratio is ${signed(llr, 2)}, with bounds of ` +
    `${signed(lowerBound, 2)} and ${signed(upperBound, 2)}.`);
}

function ratingsCard(entrants, run, summary) {
  const rows = entrants.map((entrant, place) => {
    const { elo, eloInterval, verdict } = entrant.summary;
    const isBaseline = entrant.number === 0;
    return [
      rankedName(entrant, entrants.length > 1 && place + 1),
      recordCell(entrant.summary),
      elo === undefined || isBaseline ? muted(isBaseline ? "0" : "met no bot") : estimate(elo, ends(eloInterval), signed),
      element("span", { class: "verdict" }, isBaseline ? "The baseline" : BATTLE_VERDICT_WORDS[verdict]),
    ];
  });
  return card("Ratings", "Elo points above the first bot, from who outlived whom, with 95% intervals.",
    table("Ratings", ["Bot", "Won \u2013 drawn \u2013 lost", "Elo", "Verdict"], rows),
    element("p", { class: "muted" }, `A battle lasted ${tenths(figure(summary.turns.mean))} turns on average, ` +
      `from ${grouped(figure(summary.turns.min))} to ${grouped(figure(summary.turns.max))}.`),
    summary.sprt && sprtNote(run.sprt, summary.sprt),
    summary.partial && note(`The run was cut short after ${counted(figure(summary.games), "game")}.`));
}

function headToHeadCard(entrants, pairs) {
  const records = new Map(pairs.flatMap(({ first = 0, second, firstAhead, tied, secondAhead }) => [
    [`${first} ${second}`, [firstAhead, tied, secondAhead].map(figure)],
    [`${second} ${first}`, [secondAhead, tied, firstAhead].map(figure)],
  ]));
  const cell = (one, other) => {
    const record = records.get(`${one.number} ${other.number}`);
    if (!record) return element("td");
    const [ahead, tied, behind] = record;
    const share = (ahead + tied / 2) / (ahead + tied + behind);
    const style = { "--tint": `var(${share < 0.5 ? "--bad" : "--accent"})`, "--strength": `${60 * Math.abs(share - 0.5)}%` };
    return element("td", { style }, element("strong", {}, `${grouped(100 * share)}%`),
      element("small", {}, record.map((games) => grouped(games)).join("\u2013")));
  };
  return card("Head to head", "How often the bot of a row outlived that of a column, with a tie as a half.",
    element("div", { class: "scrolls", tabindex: 0 }, element("table", { class: "matrix", "aria-label": "Head to head" },
      element("thead", {}, element("tr", {}, element("th", {}, "Bot"),
        entrants.map((one) => element("th", { scope: "col", title: one.name }, letterTag(one))))),
      element("tbody", {}, entrants.map((one) => element("tr", {},
        element("th", { scope: "row" }, nameTag(one)), entrants.map((other) => cell(one, other))))))));
}

function deathsCard(entrants) {
  const deathsOf = ({ summary }, cause) => figure(summary.deaths.find((count) => count.cause === cause)?.games);
  const causes = Object.keys(DEATH_WORDS).filter((cause) => entrants.some((one) => deathsOf(one, cause)));
  const rows = entrants.map((one) => {
    const games = gamesPlayed(one.summary);
    const deaths = causes.map((cause) => deathsOf(one, cause));
    return [nameTag(one), shareCell(deaths.reduce((left, count) => left - count, games), games, "filled"),
      ...deaths.map((count) => shareCell(count, games))];
  });
  const headings = ["Bot", "Survived", ...causes.map((cause) => capitalized(DEATH_WORDS[cause]))];
  return card("Deaths", "How many of a bot's snakes ended each way.", folded(table("Deaths", headings, rows)));
}

function answersCard(entrants) {
  const milliseconds = (micros) => `${grouped(micros / 1000, 2)} ms`;
  const custom = entrants.filter(({ summary }) => summary.latency || summary.missedMoves);
  const rows = custom.map((one) => {
    const { latency: { moves, totalMicros, maxMicros } = {}, missedMoves = {} } = one.summary;
    return [
      [nameTag(one), missedMoves.error && element("small", {}, missedMoves.error)],
      milliseconds(figure(totalMicros) / (figure(moves) || 1)), milliseconds(figure(maxMicros)),
      grouped(figure(missedMoves.late)), grouped(figure(missedMoves.failed)),
    ];
  });
  return custom.length > 0 && card("Time for a move", "Where a bot was late or failed, its last move was repeated.",
    folded(table("Time for a move", ["Bot", "Mean", "Slowest", "Late", "Failed"], rows)));
}

function battlesPart({ file, run, summary }) {
  const paints = paintsOf(run.bots);
  const eloOf = ({ summary: { elo } }) => elo ?? -Number.MAX_VALUE;
  const entrants = run.bots.map(({ spec }, number) =>
    ({ ...entrantOf(number, spec.name, paints[number]), summary: summary.bots[number] }))
    .sort((one, other) => eloOf(other) - eloOf(one));
  const measured = entrants.filter((one) => one.summary.length);
  return part(
    `Battles of ${file}: ${describeBattleRules(run.rules)}`,
    ratingsCard(entrants, run, summary),
    entrants.length > 2 && headToHeadCard(entrants, summary.pairs ?? []),
    deathsCard(entrants),
    card("Length at the end", BOX_WORDS, boxPlot(measured, "length", "segments")),
    answersCard(entrants));
}
