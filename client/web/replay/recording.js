// Looks up any step of the game that replay_page.cc packed. It knows no rules: a snake is the
// last cells that its head has been on, and the server said when lengths and apples change.

// In the order of snakepit.v1.Reason.
const REASONS = [null, "follow", "shortcut", "route", "stall", "veto"];
const OVERRULED_CODE = 8;

const isCautious = (reason) => reason === "stall" || reason === "veto";

// Gives a function from an index to the code there. A served page has its codes as an array.
function unpack(codes, bits) {
  if (typeof codes !== "string") return (index) => codes[index] ?? 0;
  const bytes = atob(codes);
  return (index) =>
    (bytes.charCodeAt((index * bits) >> 3) >> ((index * bits) & 7)) & ((1 << bits) - 1);
}

// The last of `entries` whose first item, a step, is at most `step`.
function latestAt(entries, step) {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle][0] <= step) low = middle + 1;
    else high = middle;
  }
  return entries[low - 1];
}

// Cells are numbered in row-major order. Step N is the position after N moves.
class Recording {
  constructor(data) {
    this.data = data;
    this.offsets = DIRECTIONS.map(({ x, y }) => y * data.width + x);
    this.moves = data.moves.map((packed) => unpack(packed, 2));
    this.reasons = unpack(data.reasons, 4);
    this.stalls = unpack(data.stalls, 4);
    this.pointOf = (cell) => ({ x: cell % data.width, y: Math.floor(cell / data.width) });
    this.changes = [[0, data.snakes.map((body) => body.length), [], data.apples], ...data.changes];
    this.trails = data.snakes.map((body, snake) => this.#layTrail(body, snake));
    this.appleLives = this.#listAppleLives();
  }

  // The starting body from its tail, and then the head after each step that the snake lived.
  #layTrail(body, snake) {
    const death = this.changes.find(([, lengths]) => lengths.length <= snake);
    const steps = death ? death[0] - 1 : this.data.stepsMoved;
    const trail = new Uint16Array(body.length + steps);
    trail.set([...body].reverse());
    const moveAt = this.moves[snake];
    for (let step = 0, end = body.length; step < steps; ++step, ++end) {
      trail[end] = trail[end - 1] + this.offsets[moveAt(step)];
    }
    return trail;
  }

  #listAppleLives() {
    const lives = [];
    const uneaten = new Map();
    for (const [step, , removed, added] of this.changes) {
      for (const cell of removed) uneaten.get(cell).until = step;
      for (const cell of added) {
        lives.push({ cell, from: step, until: Infinity });
        uneaten.set(cell, lives.at(-1));
      }
    }
    return lives;
  }

  #walk(start, count, moveAt) {
    const cells = [start];
    for (let i = 0; i < count; ++i) cells.push(cells[i] + this.offsets[moveAt(i)]);
    return cells;
  }

  lengthsAt(step) {
    return latestAt(this.changes, step)[1];
  }

  // Each living snake's cells from its tail to its head, the player first.
  bodiesAt(step) {
    return this.lengthsAt(step).map((length, snake) => {
      const end = this.data.snakes[snake].length + Math.min(step, this.data.stepsMoved);
      return this.trails[snake].subarray(end - length, end);
    });
  }

  applesAt(step) {
    return this.appleLives
      .filter(({ from, until }) => from <= step && step < until)
      .map(({ cell }) => cell);
  }

  // The steps at which the player ate.
  meals() {
    const grew = ([, lengths], i) => i > 0 && lengths[0] > this.changes[i - 1][1][0];
    return this.changes.filter(grew).map(([step]) => step);
  }

  // Of the move after `step`. Null if the bot did not say.
  reasonAt(step) {
    const code = this.reasons(step);
    return code > OVERRULED_CODE ? "veto" : REASONS[code];
  }

  // The player's move after `step`. Null at the end.
  moveAt(step) {
    if (step >= this.data.steps) return null;
    return {
      direction: DIRECTIONS[this.moves[0](step)],
      reason: this.reasonAt(step),
      stallCause: this.data.stallCauses[this.stalls(step)],
      overruled: DIRECTIONS[this.reasons(step) - OVERRULED_CODE - 1] ?? null,
    };
  }

  // The cells that the bot means to go through, from its head on. `wasKept` says that it did.
  routeAt(step) {
    const [from, count, packed] = latestAt(this.data.routes, step) ?? [0, 0, ""];
    if (step >= from + count || step >= this.data.steps) return { cells: [], wasKept: false };
    const planned = unpack(packed, 2);
    const moveAt = packed ? (i) => planned(step - from + i) : (i) => this.moves[0](step + i);
    const cells = this.#walk(this.bodiesAt(step)[0].at(-1), from + count - step, moveAt);
    return { cells, wasKept: !packed };
  }

  // A lap that ends where it began, or no cells. The same array for as long as the loop holds.
  loopAt(step) {
    const entry = latestAt(this.data.loops, step);
    if (!this.loop || this.loop.entry !== entry) {
      const [, count, packed, start] = entry ?? [0, 0];
      this.loop = { entry, cells: count ? this.#walk(start, count, unpack(packed, 2)) : [] };
    }
    return this.loop.cells;
  }
}
