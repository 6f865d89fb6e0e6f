// The forms with which a visitor has built-in bots play. A game's address holds the fields of its form.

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
  if (kind === "battle") {
    const bots = query.getAll("bot").filter(Boolean).map((name) => ({ spec: { name } }));
    return { seed, battle: { bots,
      rules: { width, height, map: given("map"),
        mode: /** @type {v1.BattleMode} */ (`BATTLE_MODE_${mode.toUpperCase()}`) } } };
  }
  const rules = { width, height, appleCount: numberOf("apple_count", given("apples")),
    randomWalls: numberOf("random_walls", given("walls")), rival: given("rival") && { name: given("rival") } };
  return { seed, solo: { bot: { name: given("bot") ?? "champion" }, rules } };
}

// `blamedFor` matches the fields of a request that it fills.
/** @param {string} label @param {RegExp} blamedFor @param {Child} control */
const field = (label, blamedFor, control) =>
  element("label", { class: "field", "data-blamed-for": blamedFor.source }, element("span", { class: "label" }, label),
    control);

// A value that an address gave is offered too.
/** @param {string} name @param {(string | number)[]} choices @param {string} chosen */
const menu = (name, choices, chosen, wordsOf = (value = "") => value || "none") => element("select", { name },
  [...new Set([...choices.map(String), chosen])]
    .map((value) => new Option(wordsOf(value), value, false, value === chosen)));

/** @param {(number|string)[]} sizes @param {string} chosen */
const sizeField = (sizes, chosen) =>
  field("Board", /width|height/, menu("size", sizes, chosen, (size) => size.replace(/^\d+$/, "$&x$&") || "the map's own"));

/** @param {string} action @param {string[]} words @param {URLSearchParams} query @param {Child[]} fields
 * @param {Child} footnote */
function playForm(action, [title, explanation], query, fields, footnote) {
  const seed = element("input",
    { type: "text", name: "seed", inputmode: "numeric", value: query.get("seed") ?? randomSeed() });
  const form = element("form", { action, class: "card stack play" },
    element("div", {}, element("h3", {}, title), element("p", { class: "muted" }, explanation)),
    element("div", { class: "fields" }, fields, field("Seed", /^seed/, seed)),
    element("div", { class: "go" }, element("small", {}, footnote), element("button", { class: "primary" }, "Watch")));
  // What is left empty stays out of the link.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const filled = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()])
      .filter(([, value]) => value);
    location.assign(`${action}?${new URLSearchParams(filled)}`);
  });
  return form;
}

export async function soloForm(query = new URLSearchParams()) {
  const [{ bots }] = await ask("ListBots", {});
  const names = bots.map(({ name }) => name);
  const [choice, summary] = [menu("bot", names, query.get("bot") ?? "champion"), element("span")];
  const describe = () => fill(summary, bots[choice.selectedIndex]?.summary);
  choice.addEventListener("change", describe);
  return playForm("/play", ["A solo game", "One bot tries to fill the board, and shows what it plans."], query, [
    field("Bot", /^bot/, choice),
    sizeField([6, 8, 10, 12, 14, 18, 24, 30], query.get("size") ?? "12"),
    field("Apples", /apple_count/,
      menu("apples", ["", 2, 3, 5, 10], query.get("apples") ?? "", (count) => count || "1")),
    field("Walls", /walls/, menu("walls", ["", 2, 4, 8, 16], query.get("walls") ?? "")),
    field("Rival", /rival/, menu("rival", ["", ...names], query.get("rival") ?? "")),
  ], describe());
}

export async function battleForm(query = new URLSearchParams()) {
  const [{ bots, maps }] = await ask("ListBattleBots", {});
  const names = bots.map(({ name }) => name);
  const chosen = query.has("bot") ? query.getAll("bot") : [names.at(-1), names.at(-2)];
  const seats = [0, 1, 2, 3].map((seat) => field(`Seat ${seat}`, new RegExp(`^bots\\[${seat}`),
    menu("bot", seat < 2 ? names : ["", ...names], chosen[seat] ?? "", (name) => name || "nobody")));
  return playForm("/battle", ["A battle", "Snakes fight under Battlesnake's rules, until one is left."], query, [
    seats[0], seats[1], field("Mode", /mode/, menu("mode", BATTLE_MODES, query.get("mode") ?? "standard")),
    seats[2], seats[3], sizeField(["", 7, 11, 19, 25], query.get("size") ?? ""),
    field("Map", /map/, menu("map", ["", ...maps.map(({ name }) => name)], query.get("map") ?? "",
      (name) => name || "the mode's own")),
  ], "The same seed always gives the same game.");
}

// Beside the field at fault and under its name, or else beside the first.
/** @param {HTMLFormElement} form @param {CallError} error */
export function showFault(form, { field: path, message }) {
  const fields = [...form.querySelectorAll("label")];
  const blamed = fields.find(({ dataset }) => path.match(dataset.blamedFor)) ?? fields[0];
  const words = path && message.includes(path) ? message.replace(path, blamed.firstChild.textContent) : message;
  blamed.append(element("span", { class: "fault", role: "alert" }, sentence(words)));
  blamed.control.setAttribute("aria-invalid", "true");
  blamed.control.focus();
}
