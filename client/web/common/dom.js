// Builds elements. Text from the data only ever becomes text nodes.

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/** @param {unknown} value */
const isShown = (value) => value !== null && value !== undefined && value !== false;

// `style` is an object of properties, since a strict content security policy forbids the attribute.
/** @type {<T extends HTMLElement | SVGElement>(node: T, attributes: Attributes) => T} */
export function setAttributes(node, { style = {}, ...attributes }) {
  for (const [name, value] of Object.entries(attributes)) {
    if (isShown(value)) node.setAttribute(name, String(value));
  }
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, String(value));
  return node;
}

/** @param {unknown[]} children */
const nodesOf = (children) => children.flat(20).filter(isShown)
  .map((child) => (child instanceof Node ? child : new Text(String(child))));

/** @type {<T extends Element>(node: T, ...children: Child[]) => T} */
export function fill(node, ...children) {
  node.replaceChildren(...nodesOf(children));
  return node;
}

// As `fill`, but keeps the nodes that stay the same, so that a click or the keyboard's focus survives. Children with a
// "data-key" may change places.
/** @param {Element} node @param {Child[]} children */
export function refill(node, ...children) {
  const focusedKey = node.querySelector(":scope > [data-key]:focus-within")?.getAttribute("data-key");
  const keyOf = (/** @type {Node} */ child, place = 0) => (child instanceof HTMLElement && child.dataset.key) || place;
  const known = new Map([...node.childNodes].map((child, place) => [keyOf(child, place), child]));
  const wanted = nodesOf(children).map((fresh, place) => {
    const old = known.get(keyOf(fresh, place));
    if (!old?.cloneNode().isEqualNode(fresh.cloneNode())) return fresh;
    if (old instanceof Element && !old.isEqualNode(fresh)) refill(old, [...fresh.childNodes]);
    return old;
  });
  for (const old of known.values()) if (!wanted.includes(old)) old.remove();
  wanted.forEach((child, place) => {
    if (node.childNodes[place] !== child) node.insertBefore(child, node.childNodes[place] ?? null);
  });
  // A node that is moved loses the focus.
  if (focusedKey) node.querySelector(`[data-key="${focusedKey}"]`)?.querySelector("a")?.focus({ preventScroll: true });
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes
 * @param {Child[]} children */
export const element = (tag, attributes = {}, ...children) =>
  fill(setAttributes(document.createElement(tag), attributes), children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const shape = (tag, attributes = {}, ...children) => fill(
  setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);

/** @param {(event: MouseEvent) => unknown} action @param {Child[]} children */
export function button(action, ...children) {
  const node = element("button", { type: "button" }, children);
  node.addEventListener("click", action);
  return node;
}

/** @param {Child[]} content */
export const muted = (...content) => element("span", { class: "muted" }, content);
/** @param {string} kind @param {Child[]} content */
export const chip = (kind, ...content) => element("span", { class: `chip ${kind}` }, content);
/** @param {Child[]} content */
export const note = (...content) => element("p", { class: "note" }, content);

/** @param {string} title @param {string} explanation @param {Child[]} content */
export const card = (title, explanation, ...content) => element("section", { class: "card stack" },
  element("div", {}, element("h3", {}, title), element("p", { class: "muted" }, explanation)), content);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {string} name @param {string} type @param {BlobPart} content */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
