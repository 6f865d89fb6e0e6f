// Saves a position as the /move request that a Battlesnake would get. A test holds it to what
// `snakepit replay --move-request` writes.

function moveRequestOf({ rules, seats }, { turn, snakes, food, hazards }, you) {
  const flipped = (cells) => cells.map(({ x, y }) => ({ x, y: rules.height - 1 - y }));
  const described = snakes.map(({ body, health }, seat) => {
    const { spec, looks = {} } = seats[seat].bot;
    const { color = "#888888", head = "default", tail = "default" } = looks;
    const cells = flipped(body).reverse();
    return {
      id: `snakepit-seat-${seat}`, name: spec.name, latency: "0", health, body: cells, head: cells[0],
      length: cells.length, shout: "", squad: "", customizations: { color, head, tail },
    };
  });
  const settings = {
    foodSpawnChance: rules.foodChance,
    minimumFood: rules.minimumFood,
    hazardDamagePerTurn: rules.hazardDamage,
    hazardMap: "",
    hazardMapAuthor: "",
    royale: { shrinkEveryNTurns: rules.shrinkInterval },
    squad: { allowBodyCollisions: false, sharedElimination: false, sharedHealth: false, sharedLength: false },
  };
  const ruleset = { name: modeOf(rules), version: "snakepit-1", settings };
  return {
    game: { id: "snakepit", ruleset, map: "standard", timeout: 500, source: "custom" },
    turn,
    board: {
      height: rules.height,
      width: rules.width,
      snakes: described.filter((_, seat) => !snakes[seat].cause),
      food: flipped(food),
      hazards: flipped(hazards),
    },
    you: described[you],
  };
}

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
