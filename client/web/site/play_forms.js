// The forms that set up a game. A game's address holds the fields of its form.

import { element, fill } from "../common/dom.js";
import { ask, CallError } from "./connection.js";
import { sentence } from "./frame.js";

const BATTLE_MODES = ["standard", "royale", "constrictor", "wrapped", "wrapped_constrictor", "solo"];
const LARGEST_SEED = 2n ** 64n - 1n;

export const randomSeed = () => String(1 + Math.floor(Math.random() * 9999));

// Refuses what no request could hold. All else is for the server to judge.
/** @param {string} kind @param {URLSearchParams} query @returns {pages.ViewGameRequest} */
export function requestOf(kind, query) {
  const given = (name = "") => query.get(name) || undefined;
  const check = (isValid = true, field = "", words = "") => {
    if (!isValid) throw new CallError({ code: "INVALID_ARGUMENT", field, message: `${field} must be ${words}` });
  };
  const numberOf = (field = "", text = "") => {
    check(/^\d{0,9}$/.test(text), field, "a whole number");
    return text ? Number(text) : undefined;
  };
  const [seed, mode] = [given("seed") ?? "1", given("mode") ?? "standard"];
  check(/^\d+$/.test(seed) && BigInt(seed) <= LARGEST_SEED, "seed", `a whole number from 0 to ${LARGEST_SEED}`);
  check(BATTLE_MODES.includes(mode.toLowerCase()), "mode", `one of ${BATTLE_MODES.join(", ")}`);
  const sides = given("size")?.split("x").map((side) => numberOf("width", side));
  const [width, height] = [sides?.at(0), sides?.at(-1)];
  // A player takes the place of a built-in bot, until any successor takes over.
  const [player, successor] = [given("player"), given("successor") && { name: given("successor") }];
  if (kind === "battle") {
    const bots = /** @type {v1.BattleBot[]} */ (query.getAll("bot").filter(Boolean).map((name) => ({ spec: { name } })));
    const name = [player, successor?.name].filter(Boolean).join(", then ");
    if (player) bots.splice(numberOf("seat", given("seat")), 0, { spec: { name }, isCustom: true });
    return { seed, successor, battle: { bots,
      rules: { width, height, map: given("map"),
        mode: /** @type {v1.BattleMode} */ (`BATTLE_MODE_${mode.toUpperCase()}`) } } };
  }
  const rules = { width, height, appleCount: numberOf("apple_count", given("apples")),
    randomWalls: numberOf("random_walls", given("walls")), rival: given("rival") && { name: given("rival") } };
  return { seed, solo: { bot: player ? successor : { name: given("bot") ?? "champion" }, rules } };
}

// `blamedFor` matches the fields of a request that it fills.
/** @param {string} label @param {RegExp} blamedFor @param {Child} control */
export const field = (label, blamedFor, control) =>
  element("label", { class: "field", "data-blamed-for": blamedFor.source }, element("span", { class: "label" }, label),
    control);

// A value that an address gave is offered too.
/** @param {string} name @param {(string | number)[]} choices @param {string} chosen */
export const menu = (name, choices, chosen, wordsOf = (value = "") => value || "none") => element("select", { name },
  [...new Set([...choices.map(String), chosen])]
    .map((value) => new Option(wordsOf(value), value, false, value === chosen)));

/** @param {(number|string)[]} sizes @param {string} chosen */
export const sizeField = (sizes, chosen) =>
  field("Board", /width|height/, menu("size", sizes, chosen, (size) => size.replace(/^\d+$/, "$&x$&") || "usual"));

/** @param {string} [value] */
export const seedField = (value) =>
  field("Seed", /^seed/, element("input", { type: "text", name: "seed", inputmode: "numeric", placeholder: "any", value }));

// What is left empty stays out.
/** @param {HTMLFormElement} form */
export const queryOf = (form) => new URLSearchParams(
  [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value));

/** @type {{solo?: Promise<v1.ListBotsResponse[]>, battle?: Promise<v1.ListBattleBotsResponse[]>}} */
const catalogs = {};
async function soloBots() {
  catalogs.solo ??= ask("ListBots", {});
  return (await catalogs.solo)[0].bots;
}

/** @param {URLSearchParams} query */
export async function soloFields(query, size = "12") {
  const names = (await soloBots()).map(({ name }) => name);
  return [
    sizeField([6, 8, 10, 12, 14, 18, 24, 30], query.get("size") ?? size),
    field("Apples", /apple_count/,
      menu("apples", ["", 2, 3, 5, 10], query.get("apples") ?? "", (count) => count || "1")),
    field("Walls", /walls/, menu("walls", ["", 2, 4, 8, 16], query.get("walls") ?? "")),
    field("Rival", /rival/, menu("rival", ["", ...names], query.get("rival") ?? "")),
  ];
}

// With menus for the bots of `seats` seats. If that is fewer than four, the first seat is the visitor's.
/** @param {URLSearchParams} query @param {number} seats */
export async function battleFields(query, seats) {
  catalogs.battle ??= ask("ListBattleBots", {});
  const [{ bots, maps }] = await catalogs.battle;
  const [names, first] = [bots.map(({ name }) => name), Number(seats < 4)];
  const chosen = query.has("bot") ? query.getAll("bot") : ["duelist", "greedy"].slice(first);
  return [
    Array.from({ length: seats }, (_, i) => field(seats === 1 ? "Against" : `Seat ${first + i}`,
      new RegExp(`^bots\\[${first + i}`),
      menu("bot", first + i < 2 ? names : ["", ...names], chosen[i] ?? "", (name) => name || "nobody"))),
    field("Mode", /mode/, menu("mode", BATTLE_MODES, query.get("mode") ?? "standard")),
    field("Map", /map/, menu("map", ["", ...maps.map(({ name }) => name)], query.get("map") ?? "", (name) => name || "usual")),
    sizeField(["", 7, 11, 19, 25], query.get("size") ?? ""),
  ];
}

/** @param {string} action @param {string[]} words @param {URLSearchParams} query @param {Child[]} fields
 * @param {Child} footnote */
function playForm(action, [title, explanation], query, fields, footnote) {
  const form = element("form", { action, class: "card stack play" },
    element("div", {}, element("h3", {}, title), element("p", { class: "muted" }, explanation)),
    element("div", { class: "fields" }, fields, seedField(query.get("seed") ?? randomSeed())),
    element("div", { class: "go" }, element("small", {}, footnote), element("button", { class: "primary" }, "Watch")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    location.assign(`${action}?${queryOf(form)}`);
  });
  return form;
}

export async function soloForm(query = new URLSearchParams()) {
  const bots = await soloBots();
  const names = bots.map(({ name }) => name);
  const [choice, summary] = [menu("bot", names, query.get("bot") ?? "champion"), element("span")];
  const describe = () => fill(summary, bots[choice.selectedIndex]?.summary);
  choice.addEventListener("change", describe);
  return playForm("/play", ["A solo game", "One bot tries to fill the board, and shows what it plans."], query,
    [field("Bot", /^bot/, choice), await soloFields(query)], describe());
}

export async function battleForm(query = new URLSearchParams()) {
  return playForm("/battle", ["A battle", "Snakes fight under Battlesnake's rules, until one is left."], query,
    await battleFields(query, 4), "The same seed always gives the same game.");
}

/** @param {HTMLFormElement} form */
export function clearFaults(form) {
  for (const fault of form.querySelectorAll(".fault")) fault.remove();
  for (const control of form.elements) control.removeAttribute("aria-invalid");
}

// Beside the field at fault and under its name, or else beside the first.
/** @param {HTMLFormElement} form @param {CallError} error */
export function showFault(form, { code, field: path, message }) {
  const fields = [...form.querySelectorAll(/** @type {"label"} */ (".field"))];
  const named = fields.find(({ dataset }) => path.match(dataset.blamedFor));
  const words = named && message.includes(path) ? message.replace(path, named.firstChild.textContent) : message;
  const fault = element("span", { class: "fault", role: "alert" }, sentence(words));
  const blamed = named ?? (code === "INVALID_ARGUMENT" ? fields[0] : null);
  (blamed ?? form).append(fault);
  blamed?.control.setAttribute("aria-invalid", "true");
  blamed?.control.focus();
}
