// The replay page: its words, its clock and its controls.

// Steps a second.
const SPEEDS = [2, 5, 10, 25, 60, 250, 1000, 5000, 25000, 250000];
const FASTEST_GLIDING_SPEED = 25;

const BOT = DATA.isBuiltIn
  ? splitBotName(DATA.bot)
  : { name: DATA.bot || "A game of Snake", settings: [] };

const REASON_WORDS = {
  follow: "Follows its loop",
  shortcut: "Cuts ahead along its loop",
  route: BOT.name === "net" ? "The network's own wish" : "Heads for an apple",
  stall: "Stays alive, with no route to an apple",
  veto: "Its first choice was overruled",
};

const recording = new Recording(DATA);
const board = new Board(recording);
const meals = recording.meals();

// The steps before the end that `snakepit why` names, the most telling first.
const turningPoints = [
  { step: DATA.repeatsFrom, words: "Circling begins" },
  { step: DATA.lastReachable, words: "Tail last in reach" },
  { step: DATA.outcome === "starved" ? meals.at(-1) : undefined, words: "Last apple" },
].filter(({ step }, i, all) => step < DATA.steps && all.findIndex((one) => one.step === step) === i);
const [turningPoint] = turningPoints;

// In steps. Between two of them only while playing.
let clock = 0;
// The pending animation frame, while playing.
let frame = null;

const currentStep = () => Math.floor(clock);
const speed = () => SPEEDS[byId("speed").selectedIndex];

function describeMove(move) {
  const isOpen = DATA.outcome === "in_progress";
  if (!move) return ["None", isOpen ? "The record ends here" : "The game is over"];
  const words = move.overruled
    ? `It wished to go ${move.overruled.name}, and was overruled`
    : REASON_WORDS[move.reason] ?? "No reason was given";
  return [capitalized(move.direction.name), words];
}

function show() {
  const step = currentStep();
  const glides =
    speed() <= FASTEST_GLIDING_SPEED && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  board.draw(step, glides ? clock - step : 0);
  const length = recording.lengthsAt(step)[0];
  const move = recording.moveAt(step);
  const [direction, why] = describeMove(move);
  const place = `Step ${grouped(step)} of ${grouped(DATA.steps)}`;
  byId("scrubber").value = byId("step").value = step;
  byId("scrubber").setAttribute("aria-valuetext", place);
  byId("length").textContent = grouped(length);
  byId("eaten").textContent = grouped(length - DATA.snakes[0].length);
  byId("direction").textContent = direction;
  byId("why").textContent = why;
  byId("reason").textContent = move?.reason ?? "";
  byId("reason").className = `chip ${isCautious(move?.reason) ? "cautious" : "planned"}`;
  byId("board").setAttribute("aria-label", `${place}. The snake has length ${length}.`);
}

function setPlaying(plays) {
  cancelAnimationFrame(frame);
  frame = null;
  clock = plays && clock >= DATA.steps ? 0 : currentStep();
  byId("play").classList.toggle("playing", plays);
  byId("play").setAttribute("aria-label", plays ? "Pause" : "Play");
  // A screen reader could not keep up with a running game.
  byId("next-move").setAttribute("aria-live", plays ? "off" : "polite");
  show();
  let before = null;
  const tick = (now) => {
    // Bounded, so that the game waits for a hidden tab.
    const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
    before = now;
    clock = Math.min(clock + seconds * speed(), DATA.steps);
    if (clock === DATA.steps) return setPlaying(false);
    show();
    frame = requestAnimationFrame(tick);
  };
  if (plays) frame = requestAnimationFrame(tick);
}

function seek(step) {
  clock = Math.max(0, Math.min(Math.floor(step) || 0, DATA.steps));
  setPlaying(false);
}

function changeSpeed(notches) {
  const menu = byId("speed");
  menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + notches, menu.length - 1));
}

// By the id of the button, where there is one.
const ACTIONS = {
  play: { keys: [" ", "k"], run: () => setPlaying(frame === null) },
  back: { keys: ["ArrowLeft"], run: (far) => seek(currentStep() - (far ? 10 : 1)) },
  forward: { keys: ["ArrowRight"], run: (far) => seek(currentStep() + (far ? 10 : 1)) },
  start: { keys: ["Home"], run: () => seek(0) },
  end: { keys: ["End"], run: () => seek(DATA.steps) },
  jump: { keys: ["w"], run: () => turningPoint && seek(turningPoint.step) },
  lastApple: { keys: ["p"], run: () => seek(meals.findLast((step) => step < currentStep()) ?? 0) },
  nextApple: { keys: ["n"], run: () => seek(meals.find((step) => step > clock) ?? DATA.steps) },
  slower: { keys: ["-"], run: () => changeSpeed(-1) },
  faster: { keys: ["+", "="], run: () => changeSpeed(1) },
};

function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const ownsKey = `select, [type=number]${key === " " ? ", button, summary, [type=checkbox]" : ""}`;
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest(ownsKey)) return;
  const action = Object.values(ACTIONS).find(({ keys }) => keys.includes(key));
  if (!action) return;
  event.preventDefault();
  action.run(event.shiftKey);
}

function writeHeading() {
  const { name, settings } = BOT;
  const takeover = DATA.botFromStep ? [`took over after step ${grouped(DATA.botFromStep)}`] : [];
  document.title = `${name}, seed ${DATA.seed} \u2013 Snakepit replay`;
  byId("bot").textContent = name;
  const facts = [DATA.rules, `seed ${DATA.seed}`, ...takeover, ...settings];
  byId("facts").textContent = facts.join(" \u00b7 ");
  byId("outcome").textContent = OUTCOME_WORDS[DATA.outcome] ?? DATA.outcome;
  byId("outcome").classList.add({ filled: "good", in_progress: "open" }[DATA.outcome] ?? "bad");
  byId("cause").textContent = DATA.cause;
  byId("steps").textContent = grouped(DATA.steps);
  byId("notes").append(...DATA.notes.map((note) => element("p", { class: "note" }, note)));
}

function connectTurningPoints() {
  for (const { step, words } of turningPoints) {
    const button = element("button", {}, words, element("b", {}, ` step ${grouped(step)}`));
    button.addEventListener("click", () => seek(step));
    byId("ending").append(button);
  }
  byId("jump-key").hidden = !turningPoint;
  byId("marked-words").textContent = turningPoint?.words.toLowerCase() ?? "";
}

function connectLayers() {
  const hasPaths = (paths) => paths.some(([, count]) => count > 0);
  const layers = { loop: hasPaths(DATA.loops), route: hasPaths(DATA.routes), move: true };
  for (const [id, exists] of Object.entries(layers)) {
    const box = byId(`show-${id}`);
    const apply = () => byId(id).classList.toggle("off", !box.checked);
    box.closest("li").hidden = !exists;
    box.addEventListener("change", apply);
    apply();
  }
  // The legend lists only what this game has.
  const reasons = new Set();
  for (let step = 0; step < DATA.steps; ++step) reasons.add(recording.reasons(step));
  const has = (reason) => reasons.has(REASONS.indexOf(reason));
  const hasOverruled = Math.max(...reasons) > OVERRULED_CODE;
  byId("move-legend").classList.toggle("unexplained", !DATA.isBuiltIn);
  byId("shortcut-legend").hidden = !has("shortcut");
  byId("cautious-legend").hidden = !(has("stall") || has("veto") || hasOverruled);
  byId("overruled-legend").hidden = !hasOverruled;
  byId("rival-legend").hidden = DATA.snakes.length < 2;
}

function connectControls() {
  // None so fast that the game would be over at once.
  const speeds = SPEEDS.filter((steps) => steps <= Math.max(60, DATA.steps / 2));
  byId("speed").append(...speeds.map((steps) => new Option(`${grouped(steps)} steps/s`)));
  byId("speed").selectedIndex = SPEEDS.indexOf(DATA.steps > 2000 ? 25 : 10);
  byId("scrubber").max = byId("step").max = DATA.steps;
  byId("scrubber").addEventListener("input", (event) => seek(event.target.valueAsNumber));
  byId("step").addEventListener("change", (event) => seek(event.target.valueAsNumber));
  byId("step").addEventListener("focus", () => setPlaying(false));
  for (const [id, { run }] of Object.entries(ACTIONS)) {
    byId(id)?.addEventListener("click", (event) => run(event.shiftKey));
  }
  document.addEventListener("keydown", onKey);
}

function seekAsLinked() {
  seek(Number(location.hash.match(/^#step=(\d+)$/)?.[1] ?? DATA.firstStepShown));
}

writeHeading();
connectTurningPoints();
connectLayers();
connectControls();
drawTimeline(recording, turningPoint?.step);
addEventListener("hashchange", seekAsLinked);
seekAsLinked();
