// The replay of a battle: its words, its timeline, and what its keys lead to.

function battleTitle(seats) {
  return seats.length <= 3 ? seats.map(({ name }) => name).join(" vs ") : `${seats.length} snakes`;
}

// `places` has one for each seat, which is 0 or missing for a snake that is still in the game.
function battleOutcomeChip(seats, places) {
  const winners = seats.filter((_, seat) => places[seat] === 1);
  if (winners.length === 0) return chip("open", "unfinished");
  if (seats.length === 1) return chip("open", "over");
  if (winners.length > 1) return chip("open", "draw");
  const [{ name, letter }] = winners;
  const hasNamesake = seats.filter((seat) => seat.name === name).length > 1;
  return chip("good", `${name}${hasNamesake ? ` in seat ${letter}` : ""} wins`);
}

function missedMovesNote({ late = 0, failed = 0, error }) {
  const causes = [late && `late for ${counted(late, "move")}`, failed && `failed on ${counted(failed, "move")}`];
  return note(`The bot ${late ? "was " : ""}${listed(causes.filter(Boolean))}, where its last move was repeated.`,
    error && element("small", {}, error));
}

function endingItem(seat, ending, missedMoves, playback) {
  const { place, cause, turn = 0, explanation, lastFreeTurn } = ending;
  return element("li", {},
    element("div", { class: "title" }, nameTag(seat), place && chip(place === 1 ? "good" : "open", ordinal(place))),
    element("p", {}, explanation),
    missedMoves && missedMovesNote(missedMoves),
    // The server names the turn of a move, which is chosen on the board of the turn before.
    lastFreeTurn < turn && playback.jumpButton("Last room to escape", lastFreeTurn - 1),
    cause && playback.jumpButton("Before its last move", turn - 1));
}

function drawBattleTimeline(positions, seats) {
  const longest = Math.max(...positions.at(-1).snakes.map(({ body }) => body.length));
  const columnOf = (index) => (TIMELINE_COLUMNS * index) / Math.max(positions.length - 1, 1);
  const lines = seats.map(({ paint }, seat) => {
    const points = positions.flatMap(({ snakes }, index) => (positions[index - 1]?.snakes[seat].cause ? []
      : `${columnOf(index).toFixed(1)},${(96 - (88 * snakes[seat].body.length) / longest).toFixed(1)}`));
    return shape("polyline", { class: "seat", points: points.join(" "), style: { "--head": paint.colour } });
  });
  const deaths = seats.map((_, seat) => positions.findIndex(({ snakes }) => snakes[seat].cause))
    .filter((index) => index > 0 && index < positions.length - 1);
  fill(byId("timeline"), lines, deaths.map((index) => shape("path", { class: "marked", d: `M${columnOf(index)},0V100` })));
  fill(byId("timeline-key"), timelineKey("lengths", "lengths"), deaths.length > 0 && timelineKey("marked", "a death"));
}

function battleLegend(rules, positions) {
  const has = (key) => positions.some((position) => position[key].length > 0);
  const edge = shape("path", { class: "loop", d: "M0,-0.45v0.9", "stroke-dasharray": "0.08 0.2" });
  return [
    has("food") && legendItem(stamp("apple"), "Food", "Restores health, and adds to the length"),
    has("hazards") && legendItem(stamp("hazard"), "Hazard", `Costs ${rules.hazardDamage} more health a turn`),
    modeOf(rules) === "wrapped" && legendItem(edge, "Open edge", "Leads to the opposite side"),
    legendItem(stamp("fatal", { x: -0.52 }), "Death", "The snake's last move"),
  ];
}

// Fills battle.html from the server's BattleReplay and its trace. Returns the Playback.
function showBattle({ replay, positions: messages, endings, firstTurnShown }) {
  const positions = [];
  for (const message of messages) positions.push(readBattlePosition(message, positions.at(-1)));
  const seats = seatsOf(replay.seats.map(({ bot }) => bot));
  const board = new BattleBoard(replay.rules, seats);
  const [first, last] = [positions[0].turn, positions.at(-1).turn];
  const at = (turn) => positions[turn - first];
  const deaths = endings.filter(({ cause }) => cause).map(({ turn }) => turn).sort((a, b) => a - b);
  const you = fill(byId("you"), seats.map(({ letter, name }) => new Option(`Seat ${letter}: ${name}`)));
  const offerToSave = (turn) => { byId("save").disabled = Boolean(at(turn).snakes[you.selectedIndex].cause); };
  const playback = new Playback({
    unit: "turn",
    first,
    last,
    opensAt: firstTurnShown,
    speed: 10,
    draw(turn, share) {
      board.draw({ before: at(turn - 1), position: at(turn), next: at(turn + 1), share });
      offerToSave(turn);
    },
    keys: {
      p: (now) => deaths.findLast((turn) => turn < now) ?? first,
      n: (now) => deaths.find((turn) => turn > now) ?? last,
    },
  });
  you.addEventListener("change", () => offerToSave(playback.step));
  byId("save").addEventListener("click", () => download(`turn-${playback.step}.json`, "application/json",
    `${JSON.stringify(moveRequestOf(replay, at(playback.step), you.selectedIndex))}\n`));

  document.title = `${battleTitle(seats)} \u2013 Snakepit battle`;
  byId("bot").textContent = battleTitle(seats);
  byId("facts").textContent = dotted(describeBattleRules(replay.rules), replay.seed && `seed ${replay.seed}`);
  fill(byId("outcome"), battleOutcomeChip(seats, endings.map(({ place }) => place)));
  const byPlace = [...seats.keys()].sort((a, b) => figure(endings[a].place) - figure(endings[b].place));
  fill(byId("endings"), byPlace.map((seat) =>
    endingItem(seats[seat], endings[seat], replay.seats[seat].missedMoves, playback)));
  fill(byId("legend"), battleLegend(replay.rules, positions));
  drawBattleTimeline(positions, seats);
  return playback;
}
