// Reads the server's messages, and words their figures. In Protobuf's JSON a zero is left out,
// and a 64-bit number is a string.

const figure = (value) => Number(value ?? 0);
const ends = (interval) => interval && [figure(interval.low), figure(interval.high)];
const percent = (share) => `${grouped(100 * share, 1)}%`;
const tenths = (value) => grouped(value, 1);
const signed = (value, decimals) =>
  ["\u2212", "", "+"][Math.sign(value) + 1] + grouped(Math.abs(value), decimals);

// The shortest names that tell the runs apart: with only the settings in which namesakes differ,
// and with the file where even those agree.
function shortNames(runs) {
  const bots = runs.map(({ bot, revision }) =>
    revision > 0 ? splitBotName(bot) : { name: bot, settings: [] });
  const names = bots.map(({ name, settings }) => {
    const namesakes = bots.filter((other) => other.name === name);
    const own = settings.filter((setting) =>
      namesakes.some((other) => !other.settings.includes(setting)));
    return own.length ? `${name}:${own.join(",")}` : name;
  });
  return names.map((name, i) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${runs[i].file})`);
}

// A section's runs, best first if they were compared. Their letters are those of the verdicts.
function entrantsOf({ runs, comparison }) {
  const names = shortNames(runs);
  const entrants = runs.map((run, number) => {
    const letter = String.fromCharCode("A".charCodeAt(0) + number);
    return { ...run, number, letter, name: names[number] };
  });
  return comparison ? comparison.ranking.map((number) => entrants[number]) : entrants;
}

function pairingOf(comparison, one, other) {
  const [low, high] = [one.number, other.number].sort((a, b) => a - b);
  return comparison.pairings.find(
    ({ first, second }) => figure(first) === low && figure(second) === high);
}

// A letter beside every name, so that no reader depends on the colours.
function nameTag({ number, letter, name }) {
  const style = `background: var(${seriesVariable(number)})`;
  return element("span", { class: "name" },
    element("b", { class: "letter", style }, letter), element("span", {}, name));
}

// A figure above its interval, if it has one.
function estimate(value, interval, format) {
  const range = interval ? interval.map(format).join(" to ") : "no interval";
  return [element("strong", {}, format(value)), element("small", {}, range)];
}

// The first cell of each row names it. On a narrow screen each other cell shows its own heading.
function table(label, headings, rows) {
  const head = element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, name),
      cells.map((cell, i) => element("td", { "data-heading": headings[i + 1] }, cell))));
  return element("table", { "aria-label": label },
    element("thead", {}, head), element("tbody", {}, body));
}

const note = (...content) => element("p", { class: "note" }, content);

function card(title, explanation, ...content) {
  return element("section", { class: "card" },
    element("div", {}, element("h3", {}, title), element("p", { class: "muted" }, explanation)),
    content);
}
