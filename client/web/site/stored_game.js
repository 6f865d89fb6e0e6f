// Shows a game that a feed has sent, on the same page that `snakepit replay --html` would save.

// Gives what replay_page.cc packs, but with arrays of codes.
function replayDataOf({ header: [header], bot: [bot], chunk: [chunk], diagnosis: [diagnosis], trace }) {
  const start = trace[0].start.position;
  const cellOf = ({ x = 0, y = 0 }) => y * start.width + x;
  const cellsOf = (points = []) => points.map(cellOf);
  const codesOf = (moves = "") => Uint8Array.from(moves, (letter) => "URDL".indexOf(letter));
  const moves = chunk.moves ?? "";
  const steps = moves.length;
  const data = {
    bot: bot.name ?? "",
    isBuiltIn: bot.revision > 0,
    rules: header.rules,
    seed: header.seed,
    outcome: outcomeOf(diagnosis.end.score),
    cause: diagnosis.cause,
    lastReachable: diagnosis.lastReachable && figure(diagnosis.lastReachable.score.steps),
    repeatsFrom: diagnosis.repeatingRoute && figure(diagnosis.repeatingRoute.fromStep),
    notes: trace.filter(({ botProblem }) => botProblem).map(({ botProblem }) =>
      `The bot cannot explain all of these moves: ${botProblem.replace(/\.$/, "")}.`),
    width: start.width,
    height: start.height,
    walls: cellsOf(start.walls),
    apples: cellsOf(start.apples),
    snakes: start.snakes.map(({ body }) => cellsOf(body)),
    steps,
    stepsMoved: figure(trace[0].stepsMoved),
    moves: [codesOf(moves), codesOf(chunk.rivalMoves)],
    reasons: new Uint8Array(steps),
    stalls: new Uint8Array(steps),
    stallCauses: [],
    changes: [],
    routes: [],
    loops: [],
  };
  const events = trace.flatMap((piece) => piece.events ?? []);
  let [reason, stall] = [0, 0];
  events.forEach((event, i) => {
    const step = figure(event.step);
    const until = i + 1 < events.length ? figure(events[i + 1].step) : steps;
    const { lengths, route, loop, stallCause, overruledMove } = event;
    if (lengths) data.changes.push([step, lengths, cellsOf(event.applesRemoved), cellsOf(event.applesAdded)]);
    if (event.reason) reason = Math.max(0, REASONS.indexOf(event.reason.replace("REASON_", "").toLowerCase()));
    if (stallCause && !data.stallCauses.includes(stallCause)) data.stallCauses.push(stallCause);
    if (stallCause) stall = data.stallCauses.indexOf(stallCause);
    data.reasons.fill(reason, step, until);
    data.stalls.fill(stall, step, until);
    if (overruledMove) {
      data.reasons[step] = OVERRULED_CODE + 1 + "URDL".indexOf(overruledMove["DIRECTION_".length]);
    }
    if (route !== undefined) data.routes.push([step, route.length, moves.startsWith(route, step) ? "" : codesOf(route)]);
    if (loop) data.loops.push([step, loop.moves?.length ?? 0, codesOf(loop.moves), cellOf(loop.start ?? {})]);
  });
  return data;
}

// It begins to play by itself, unless the address names a step.
function showStoredGame(messages) {
  const { battle, turns } = messages;
  fill(byId("page"), byId(battle ? "battle-page" : "replay-page").content.cloneNode(true));
  const playback = battle
    ? showBattle({ replay: battle[0], positions: turns.flatMap((piece) => piece.positions ?? []), endings: turns.at(-1).endings })
    : showReplay(replayDataOf(messages));
  byId("actions").append(copyLinkButton());
  if (!location.hash && !prefersStillness()) playback.setPlaying(true);
}

// Browsers let only a secure page write to the clipboard. Elsewhere it offers the link to copy.
function copyLinkButton() {
  const node = button(async () => {
    if (!isSecureContext) return prompt("The link to this moment:", location.href);
    await navigator.clipboard.writeText(location.href);
    node.textContent = "Copied";
    await sleep(1500);
    node.textContent = "Copy link";
  }, "Copy link");
  return node;
}
