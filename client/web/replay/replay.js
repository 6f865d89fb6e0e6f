// The replay of a solo game: its words, and what its keys lead to.

// The steps before the end that `snakepit why` names, the most telling first.
function turningPointsOf(data, meals) {
  return [
    { step: data.repeatsFrom, words: "Circling begins" },
    { step: data.lastReachable, words: "Tail last in reach" },
    { step: data.outcome === "starved" ? meals.at(-1) : undefined, words: "Last apple" },
  ].filter(({ step }, i, all) => step < data.steps && all.findIndex((one) => one.step === step) === i);
}

function describeMove(move, data, botName) {
  if (!move) return ["None", data.outcome === "in_progress" ? "The record ends here" : "The game is over"];
  const words = {
    follow: "Follows its loop",
    shortcut: "Cuts ahead along its loop",
    route: botName === "net" ? "The network's own wish" : "Heads for an apple",
    stall: move.stallCause ?? "Heads for no apple",
    veto: move.overruled
      ? `It wished to go ${move.overruled.name}, and was overruled`
      : "Its first choice was overruled",
  };
  return [capitalized(move.direction.name), words[move.reason] ?? "No reason was given"];
}

function writeReplayHeading(data, { name, settings }) {
  const takeover = data.botFromStep && `took over after step ${data.botFromStep}`;
  const seed = data.seed && `seed ${data.seed}`;
  document.title = `${[name, seed].filter(Boolean).join(", ")} \u2013 Snakepit replay`;
  byId("bot").textContent = name;
  byId("facts").textContent = dotted(describeRules(data.rules), seed, takeover, settings);
  fill(byId("outcome"), outcomeChip(data.outcome));
  byId("cause").textContent = data.cause;
  byId("notes").append(...data.notes.map((text) => note(text)));
}

// Fills replay.html with the data that replay_page.cc packs. Returns the Playback.
function showReplay(data) {
  const bot = data.isBuiltIn ? splitBotName(data.bot) : { name: data.bot || "A game of Snake", settings: [] };
  const recording = new Recording(data);
  const board = new RecordingBoard(recording);
  const meals = recording.meals();
  const turningPoints = turningPointsOf(data, meals);
  const draw = (step, share) => {
    board.draw(step, share);
    const length = recording.lengthsAt(step)[0];
    const move = recording.moveAt(step);
    [byId("direction").textContent, byId("why").textContent] = describeMove(move, data, bot.name);
    byId("length").textContent = grouped(length);
    byId("eaten").textContent = grouped(length - data.snakes[0].length);
    byId("reason").textContent = move?.reason ?? "";
    byId("reason").className = `chip ${isCautious(move?.reason) ? "cautious" : "planned"}`;
  };
  const playback = new Playback({
    unit: "step",
    last: data.steps,
    opensAt: data.firstStepShown,
    speed: data.steps > 2000 ? 25 : 10,
    draw,
    keys: {
      w: () => turningPoints[0]?.step,
      p: (now) => meals.findLast((step) => step < now) ?? 0,
      n: (now) => meals.find((step) => step > now) ?? data.steps,
    },
  });
  writeReplayHeading(data, bot);
  byId("ending").append(...turningPoints.map(({ words, step }) => playback.jumpButton(words, step)));
  byId("jump-key").hidden = turningPoints.length === 0;
  fill(byId("legend"), board.legend());
  drawTimeline(recording, turningPoints[0]);
  return playback;
}
