// What the replay of a solo game tells: its words, its legend and its timeline.

import { element, note, shape } from "../common/dom.js";
import { describeRules, dotted, figure, outcomeChip, outcomeOf, splitBotName } from "../common/words.js";
import { legendItem, stamp } from "../game/board.js";
import { drawMistakes, mistakeNote, reviewLegend } from "../replay/review.js";
import { isCautious, TracedView } from "./traced_view.js";

// The steps before the end that `snakepit why` names, the most telling first.
/** @param {v1.DiagnoseResponse} diagnosis @param {number[]} meals */
function turningPointsOf({ repeatingRoute, lastReachable, end: { score } }, meals) {
  return [
    { step: repeatingRoute && figure(repeatingRoute.fromStep), words: "Circling begins" },
    { step: lastReachable && figure(lastReachable.score.steps), words: "Tail last in reach" },
    { step: outcomeOf(score) === "starved" ? meals.at(-1) : undefined, words: "Last apple" },
  ].filter(({ step }, i, all) => step < figure(score.steps) && all.findIndex((one) => one.step === step) === i);
}

// Lists only what this game has.
/** @param {TracedView} view @param {v1.Position} start @param {boolean} isBuiltIn */
function legendOf({ reasons, loops, routes, wishes, last, recording }, { snakes, walls }, isBuiltIn) {
  const line = (kind = "", d = "") => shape("path", { class: kind, d });
  return [
    loops.values.some(({ moves }) => moves) &&
      legendItem(line("loop", "M-0.7,0.3h0.5v-0.6h0.5v0.6h0.4"), "The bot's loop",
      "A round trip through every cell. A snake that keeps to it is never trapped.", "loop"),
    routes.values.some(Boolean) && legendItem(line("route", "M-0.7,0h1.4"), "Planned route", "", "route"),
    legendItem(stamp("planned", { x: -0.8, class: !isBuiltIn && "unexplained" }), "Next move", "", "move"),
    reasons.values.includes("shortcut") && legendItem(stamp("shortcut"), "Shortcut", "Skips a part of the loop"),
    reasons.values.includes("stall") &&
      legendItem(stamp("cautious", { x: -0.8 }), "Stall", "A move that heads for no apple"),
    reasons.values.includes("veto") && legendItem(stamp("cautious", { x: -0.8 }), "Veto",
      "A safety check chose this move in place of the bot's own"),
    wishes.size > 0 && legendItem(stamp("overruled", { x: -0.8 }), "Overruled wish", "Where the bot wanted to go"),
    snakes.length > 1 && legendItem(stamp("square-head", { class: "rival" }), "The rival"),
    walls && legendItem(stamp("wall"), "Wall", "As deadly as the edge"),
    last > recording.stepsMoved && legendItem(stamp("fatal", { x: -0.52 }), "Crash", "The move that lost the game"),
  ];
}

// The snake's length, and where the bot stalled or was overruled.
/** @param {TracedView} view @param {{step: number, words: string}} [turningPoint] @returns {Story["timeline"]} */
function timelineOf({ last, reasons, recording }, turningPoint) {
  const columnOf = (step = 0) => (500 * step) / last;
  const lengthAt = (step = 0) => recording.lengths.at(step)[0][0];
  const outline = Array.from({ length: 500 }, (_, column) =>
    `V${100 - (92 * lengthAt((column * last) / 500)) / lengthAt(last)}h1`);
  const cautious = new Set();
  reasons.steps.forEach((step, i) => {
    const end = isCautious(reasons.values[i]) ? columnOf(reasons.steps[i + 1] ?? last) : 0;
    for (let column = Math.floor(columnOf(step)); column < end; ++column) cautious.add(`M${column},84h1V100h-1z`);
  });
  return [
    ["length", "length", `M0,100${outline.join("")}V100z`],
    cautious.size > 0 && ["cautious", "stall or veto", [...cautious].join("")],
    turningPoint && ["marked", turningPoint.words.toLowerCase(), `M${columnOf(turningPoint.step)},0V100`],
  ].filter(Boolean).map(([kind, words, d]) => [kind, words, shape("path", { class: kind, d })]);
}

/** @param {pages.ViewGameResponse[]} pieces @returns {Story} */
export function soloStory(pieces) {
  const [{ header, moves = {}, bot = "A game of Snake", isBuiltIn, botFromStep }] = pieces;
  const { name, settings } = isBuiltIn ? splitBotName(bot) : { name: bot, settings: null };
  const { diagnosis } = pieces.find((piece) => piece.diagnosis);
  const trace = pieces.flatMap((piece) => piece.trace ?? []);
  const view = new TracedView(moves, trace,
    { isNet: name === "net", isOver: outcomeOf(diagnosis.end.score) !== "in_progress" });
  const { steps, values: lengths } = view.recording.lengths;
  const meals = steps.filter((_, i) => i > 0 && lengths[i][0] > lengths[i - 1][0]);
  const turningPoints = turningPointsOf(diagnosis, meals);
  const mistakes = diagnosis.loss ? [{ ...diagnosis.loss, seat: 0 }] : [];
  return {
    view,
    title: name,
    facts: dotted(describeRules(header.rules), `seed ${header.seed}`,
      botFromStep && `took over after step ${botFromStep}`, settings),
    outcome: outcomeChip(diagnosis.end.score),
    ending: (jump) => [element("p", { id: "cause" }, diagnosis.cause),
      turningPoints.map(({ words, step }) => jump(words, step)), mistakeNote(diagnosis.loss, "Where it was lost", jump)],
    onStep: (step) => drawMistakes(view.board, mistakes, step, (seat) => view.recording.bodiesAt(step)[seat].at(-1)),
    extra: trace.map(({ botProblem }) =>
      botProblem && note(`The bot cannot explain all of these moves: ${botProblem}`)),
    legend: [legendOf(view, trace[0].start.position, isBuiltIn), reviewLegend(mistakes)],
    timeline: timelineOf(view, turningPoints[0]),
    stops: meals,
    stopName: "apple",
    turningPoint: turningPoints[0]?.step,
  };
}
