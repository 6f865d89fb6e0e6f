// The front page: the contests, and a form with which a visitor has built-in bots play.

const SOLO_SIZES = [6, 8, 10, 12, 14, 18, 24, 30];
const BATTLE_SIZES = [7, 11, 19, 25];
const BATTLE_MODES = ["standard", "royale", "constrictor", "wrapped"];

const field = (name, control) => element("label", { class: "field" }, element("span", { class: "label" }, name), control);

// Each choice is a value, or a value and its words.
function menu(name, choices, chosen) {
  return element("select", { name }, choices.map((choice) => {
    const [value, words = value] = [choice].flat();
    return element("option", { value, selected: value === chosen }, String(words));
  }));
}

const sizeMenu = (sizes, chosen) => menu("size", sizes.map((size) => [size, `${size}x${size}`]), chosen);
const randomSeed = () => 1 + Math.floor(Math.random() * 9999);

const seedField = () => field("Seed", element("input",
  { type: "text", name: "seed", inputmode: "numeric", pattern: "[0-9]{1,20}", required: true, value: randomSeed() }));

function playForm(action, title, explanation, fields, footnote) {
  const form = element("form", { action, class: "card stack play" },
    element("div", {}, element("h3", {}, title), element("p", { class: "muted" }, explanation)),
    element("div", { class: "fields" }, fields),
    element("div", { class: "go" }, element("small", {}, footnote), element("button", { class: "primary" }, "Watch")));
  // What is left empty stays out of the link.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    location.assign(`${action}?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`);
  });
  return form;
}

function soloForm(bots) {
  const names = bots.map(({ name }) => name);
  const choice = menu("bot", names, "champion");
  const summary = element("span");
  const describe = () => { summary.textContent = bots[choice.selectedIndex].summary; };
  choice.addEventListener("change", describe);
  describe();
  return playForm("/play", "A solo game", "One bot tries to fill the board, and shows what it plans.", [
    field("Bot", choice),
    field("Board", sizeMenu(SOLO_SIZES, 12)),
    field("Apples", menu("apples", [["", 1], 2, 3, 5, 10])),
    field("Walls", menu("walls", [["", "none"], 2, 4, 8, 16])),
    field("Rival", menu("rival", [["", "none"], ...names])),
    seedField(),
  ], summary);
}

function battleForm(bots) {
  const names = bots.map(({ name }) => name);
  const seats = [names.at(-1), names.at(-2), "", ""].map((chosen, seat) =>
    field(`Seat ${seat}`, menu("bot", seat < 2 ? names : [["", "nobody"], ...names], chosen)));
  return playForm("/battle", "A battle", "Snakes fight under Battlesnake's rules, until one is left.", [
    seats[0], seats[1], field("Mode", menu("mode", BATTLE_MODES)),
    seats[2], seats[3], field("Board", sizeMenu(BATTLE_SIZES, 11)),
    seedField(),
  ], "The same seed always gives the same game.");
}

async function showFrontPage() {
  const { contests, bots, battleBots } = await loadFeed("/");
  setPage(null, [], element("main", { class: "front" },
    element("header", {}, element("h1", {}, "Snake bots, put to the test"),
      element("p", { class: "muted" }, "Bots run on their authors' machines. This server deals the games and keeps the score.")),
    contestsPart(contests[0].contests ?? [], Boolean(bots)),
    bots && element("section", { class: "stack" }, element("h2", {}, "Watch the built-in bots"),
      element("div", { class: "pair" }, soloForm(bots[0].bots), battleForm(battleBots[0].bots)))));
}

// `kind` is "play" or "battle". The address holds the fields of its form.
async function showPlayedGame(kind) {
  const query = new URLSearchParams(location.search);
  const given = (name) => query.get(name) || undefined;
  const [width, height = width] = given("size")?.split("x") ?? [];
  const seeds = { ranges: [{ first: given("seed") ?? "1" }] };
  const request = kind === "play" ? {
    bot: { name: given("bot") ?? "champion" },
    rules: { width, height, appleCount: given("apples"), randomWalls: given("walls"), rival: given("rival") && { name: given("rival") } },
    seeds,
  } : {
    bots: query.getAll("bot").filter(Boolean).map((name) => ({ spec: { name } })),
    rules: { width, height, mode: given("mode") && `BATTLE_MODE_${given("mode").toUpperCase()}` },
    seeds,
  };
  const messages = await loadFeed(`/${kind}?request=${encodeURIComponent(JSON.stringify(request))}`);
  query.set("seed", randomSeed());
  fill(byId("actions"), link(`/${kind}?${query}`, "Another seed", "button"));
  showStoredGame(messages);
}
