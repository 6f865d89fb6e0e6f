// Builds elements. Text from the data only ever becomes text nodes.

const byId = (id) => document.getElementById(id);

// `style` is an object of properties, since a strict content security policy forbids the
// attribute. One that is false, null or undefined is left out.
function setAttributes(node, { style = {}, ...attributes }) {
  for (const [name, value] of Object.entries(attributes)) {
    if (isShown(value)) node.setAttribute(name, value);
  }
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  return node;
}

const isShown = (value) => value !== null && value !== undefined && value !== false;

// Replaces the children by nodes, strings or lists of them, without those that are not shown.
function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(isShown));
  return node;
}

const element = (tag, attributes = {}, ...children) =>
  fill(setAttributes(document.createElement(tag), attributes), children);

const shape = (tag, attributes = {}, ...children) => fill(
  setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);

function button(action, ...children) {
  const node = element("button", { type: "button" }, children);
  node.addEventListener("click", action);
  return node;
}

const muted = (...content) => element("span", { class: "muted" }, content);
const chip = (kind, ...content) => element("span", { class: `chip ${kind}` }, content);
const note = (...content) => element("p", { class: "note" }, content);

function card(title, explanation, ...content) {
  return element("section", { class: "card stack" },
    element("div", {}, element("h3", {}, title), element("p", { class: "muted" }, explanation)),
    content);
}

// The first cell of each row names it. On a narrow screen each other cell shows its own heading.
function table(label, headings, rows) {
  const head = element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, name),
      cells.map((cell, i) => element("td", { "data-heading": headings[i + 1] }, cell))));
  return element("table", { class: "figures", "aria-label": label },
    element("thead", {}, head), element("tbody", {}, body));
}

// A figure above its interval, if it has one.
function estimate(value, interval, format) {
  const range = interval ? interval.map((end) => format(end)).join(" to ") : "no interval";
  return [element("strong", {}, format(value)), element("small", {}, range)];
}

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// A bot's wins, draws and losses, above a bar of their shares.
function recordCell(record) {
  const kinds = ["wins", "draws", "losses"];
  const part = (kind) =>
    record[kind] && element("i", { class: kind, style: { "flex-grow": figure(record[kind]) } });
  return [
    element("strong", {}, kinds.map((kind) => grouped(figure(record[kind]))).join(" \u2013 ")),
    element("span", { class: "record" }, kinds.map(part)),
  ];
}
