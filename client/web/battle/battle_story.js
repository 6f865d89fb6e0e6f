// What the replay of a battle tells: its words, its legend and its timeline.

import { nameTag } from "../common/colours.js";
import { button, chip, download, element, note, setAttributes, shape } from "../common/dom.js";
import { counted, describeBattleRules, dotted, figure, modeOf, ordinal } from "../common/words.js";
import { legendItem, pointsOf, stamp } from "../game/board.js";
import { drawLine, drawMistakes, mistakeNote, reviewLegend } from "../replay/review.js";
import { BattleView, battleTitle } from "./battle_view.js";

/** @param {pages.ViewGameResponse[]} pieces */
export const battleViewOf = (pieces) => new BattleView(pieces[0].battle.rules,
  pieces[0].battle.seats.map(({ bot }) => ({ name: bot.spec.name, looks: bot.looks })),
  pieces.flatMap(({ positions = [] }) => positions), pieces[0].battle.notes);

/** @param {v1.MissedMoves} missed */
const missedMovesNote = ({ late = 0, failed = 0, error }) => note(
  `It missed ${counted(late + failed, "move")}${late ? `, ${late} by being late` : ""}, ` +
    "where its last move was repeated.",
  error && element("small", {}, `The cause: ${error}`));

/** @param {BattleView} view @param {v1.SeatEnding[]} endings @param {number[]} deaths
 * @param {v1.Mistake[]} mistakes @returns {Story["timeline"]} */
function timelineOf({ seats, first, last }, endings, deaths, mistakes) {
  const columnOf = (index = 0) => ((500 * index) / Math.max(last - first, 1)).toFixed(1);
  const lines = endings.map(({ values = [] }, seat) => shape("polyline", {
    class: "seat",
    points: values.map((value, index) => `${columnOf(index)},${50 - 0.46 * value}`).join(" "),
    style: { "--head": seats[seat].paint.colour },
  }));
  const marks = (kind = "", turns = [0]) =>
    turns.map((turn) => shape("path", { class: kind, d: `M${columnOf(turn - first)},0V100` }));
  return /** @type {Story["timeline"]} */ ([
    ["slip", "a mistake", marks("slip", mistakes.map(({ turn }) => figure(turn)))],
    ["marked", "a death", marks("marked", deaths.filter((turn) => turn < last))],
    ["values", "each snake's value: won at the top, lost at the bottom",
      [shape("path", { class: "even", d: "M0,50H500" }), lines]],
  ].filter(([, , shapes]) => shapes.length > 0));
}

/** @param {v1.BattleRules} rules @param {v1.BattlePosition[]} positions */
function legendOf(rules, positions) {
  const edge = shape("path", { class: "loop", d: "M0,-0.45v0.9", "stroke-dasharray": "0.08 0.2" });
  return [
    positions.some(({ food }) => food) && legendItem(stamp("apple"), "Food", "Restores health, and adds to the length"),
    positions.some(({ hazards }) => hazards) && (rules.hazardDamage < 0
      ? legendItem(stamp("pool"), "Pool", `Gives ${-rules.hazardDamage} health a turn`)
      : legendItem(stamp("hazard"), "Hazard", `Costs ${rules.hazardDamage} more health a turn, for each in a stack`)),
    modeOf(rules).startsWith("wrapped") && legendItem(edge, "Open edge", "Leads to the opposite side"),
    legendItem(stamp("fatal", { x: -0.52 }), "Death", "The snake's last move"),
  ];
}

// The card that shows what the duelist makes of each move of one snake.
/** @param {BattleView} view @param {v1.SeatEnding[]} endings */
function expectingOf({ seats, board, first }, endings) {
  const menu = element("select", { id: "judged", "aria-label": "The snake whose move is judged" },
    [new Option("No snake"), seats.map(({ letter, name }) => new Option(`Seat ${letter}: ${name}`))]);
  const verdict = element("p", { id: "verdict", class: "muted" });
  let redraw = () => {};
  /** @param {number} turn @param {(seat: number) => Point} headOf */
  const onStep = (turn, headOf) => {
    redraw = () => {
      const ending = endings[menu.selectedIndex - 1];
      const [value, line] = [ending?.values?.[turn - first], ending?.expectedLines?.[turn - first]];
      verdict.textContent = value === undefined ? "Its value of a snake's next move, and the play that it expects."
        : `Its next move is worth ${value}, from -100 to 100. The dots show the play that is expected.`;
      board.layer("expected", drawLine(line?.split(" ") ?? [], headOf));
    };
    redraw();
  };
  menu.addEventListener("change", () => redraw());
  const extra = endings.some(({ values }) => values) &&
    [element("h2", { class: "label" }, "Ask the duelist"), verdict, element("div", { class: "save" }, menu)];
  return { extra, onStep };
}

// The card that saves a turn's /move request.
/** @param {BattleView} view @param {string[]} requests */
function savingOf({ seats, positions, first }, requests) {
  const menu = element("select", { id: "you", "aria-label": "The snake that is asked" },
    seats.map(({ letter, name }) => new Option(`Seat ${letter}: ${name}`)));
  let turn = first;
  const save = setAttributes(button(() => {
    const request = JSON.parse(requests[turn - first]);
    const livingBefore = positions[turn - first].snakes.slice(0, menu.selectedIndex).filter(({ cause }) => !cause);
    request.you = request.board.snakes[livingBefore.length];
    download(`turn-${turn}.json`, "application/json", `${JSON.stringify(request)}\n`);
  }, "Save"), { id: "save" });
  const onStep = (shown = turn) => {
    turn = shown;
    save.disabled = Boolean(positions[turn - first].snakes[menu.selectedIndex].cause);
  };
  menu.addEventListener("change", () => onStep());
  const extra = [element("h2", { class: "label" }, "Save this turn"),
    element("p", { class: "muted" }, "As a Battlesnake ", element("code", {}, "/move"), " request, for a test or for ",
      element("code", {}, "snakepit battle --position"), "."),
    element("div", { class: "save" }, menu, save)];
  return { extra, onStep };
}

/** @param {pages.ViewGameResponse[]} pieces @returns {Story} */
export function battleStory(pieces) {
  const [{ battle }, { endings }, view] = [pieces[0], pieces.at(-1), battleViewOf(pieces)];
  // An ending names the turn on which the move was chosen, so a death shows on the next.
  const deaths = endings.filter(({ cause }) => cause).map(({ turn = 0 }) => turn + 1).sort((a, b) => a - b);
  const byPlace = [...endings.entries()].sort(([, one], [, other]) => figure(one.place) - figure(other.place));
  const mistakes = endings.flatMap(({ loss, slips = [] }, seat) =>
    (loss ? [loss, ...slips] : slips).map((mistake) => ({ ...mistake, seat })));
  const lastLoss = byPlace.find(([, { loss }]) => loss)?.[1].loss;
  const expecting = expectingOf(view, endings);
  const saving = savingOf(view, pieces.flatMap(({ moveRequests = [] }) => moveRequests));
  return {
    view,
    title: battleTitle(view.seats),
    facts: dotted(describeBattleRules(battle.rules), battle.changes ? "from a log" : `seed ${battle.seed}`),
    outcome: view.outcomeChip(endings),
    ending: (jump) => element("ol", { id: "endings", class: "endings" },
      byPlace.map(([seat, { place, cause, turn = 0, explanation, lastFreeTurn, loss, slips = [] }]) => element("li", {},
        element("div", { class: "title" }, nameTag(view.seats[seat]),
          place && chip(place === 1 ? "good" : "open", ordinal(place))),
        element("p", {}, explanation),
        battle.seats[seat].missedMoves && missedMovesNote(battle.seats[seat].missedMoves),
        mistakeNote(loss, "Where it was lost", jump),
        slips.map((slip) => jump("A costly move", figure(slip.turn))),
        lastFreeTurn < turn && !loss?.proven && jump("Last room to escape", lastFreeTurn),
        cause && jump("Before its last move", turn)))),
    legend: [legendOf(battle.rules, view.positions), reviewLegend(mistakes)],
    timeline: timelineOf(view, endings, deaths, mistakes),
    stops: deaths,
    stopName: "death",
    turningPoint: lastLoss && figure(lastLoss.turn),
    extra: [expecting.extra, saving.extra],
    onStep(turn) {
      saving.onStep(turn);
      const headOf = (seat = 0) => pointsOf(view.positions[turn - view.first].snakes[seat].body)[0];
      expecting.onStep(turn, headOf);
      drawMistakes(view.board, mistakes, turn, headOf);
    },
  };
}
