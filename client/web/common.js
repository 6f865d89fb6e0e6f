// What both pages share. Text from the data only ever becomes text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const DATA = JSON.parse(byId("data").textContent);

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// Children are nodes, strings or lists of them. Null and false are left out.
function element(tag, attributes = {}, ...children) {
  const node = setAttributes(document.createElement(tag), attributes);
  node.append(...children.flat(Infinity).filter((child) => child !== null && child !== false));
  return node;
}

function grouped(number, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return number.toLocaleString("en-US", digits);
}

const counted = (count, thing) => `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;

const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

const OUTCOME_WORDS = {
  in_progress: "unfinished",
  filled: "filled the board",
  hit_wall: "hit a wall",
  hit_self: "hit itself",
  hit_rival: "hit the rival",
  starved: "starved",
  step_limit: "reached the step limit",
  timeout: "timed out",
  bot_error: "bot failed",
};

// A built-in bot's "name:key=value,..." as its name and its settings.
function splitBotName(text) {
  const [, name, settings] = text.match(/^([^:]*):?(.*)$/s);
  const shortHash = (setting) => setting.replace(/(sha256:\w{8})\w+/, "$1\u2026");
  return { name, settings: settings ? settings.split(",").map(shortHash) : [] };
}
