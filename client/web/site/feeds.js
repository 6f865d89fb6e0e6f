// Reads the server's feeds, whose lines are {"NAME": MESSAGE}. server/http/feed.h makes them.

// The server sends at least an empty line every 15 seconds.
const SILENCE_MS = 40_000;
const LONGEST_RETRY_MS = 8000;

class FeedError extends Error {
  constructor({ code, message }) {
    super(`${capitalized(message.replace(/\.$/, ""))}.`);
    this.code = code;
  }
}

const unreachable = () => new FeedError({ code: "UNAVAILABLE", message: "the server cannot be reached" });

async function* linesOf(path, signal) {
  const ending = new AbortController();
  const end = () => ending.abort();
  signal?.addEventListener("abort", end);
  let silence = setTimeout(end, SILENCE_MS);
  try {
    const response = await fetch(`/api${path}`, { signal: ending.signal, cache: "no-store" });
    // Otherwise a proxy has answered in the server's place.
    if (!response.headers.get("Content-Type")?.includes("ndjson")) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let piece; !(piece = await reader.read()).done;) {
      clearTimeout(silence);
      silence = setTimeout(end, SILENCE_MS);
      const lines = (rest + piece.value).split("\n");
      rest = lines.pop();
      yield* lines.filter(Boolean);
    }
  } catch {
    // To the reader, a failed connection is a feed without its last line.
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener("abort", end);
  }
}

// Calls `take` with the name and the message of each line. Throws a FeedError unless it ends well.
async function readFeed(path, take, signal) {
  let ending = null;
  for await (const line of linesOf(path, signal)) {
    const [[name, message]] = Object.entries(JSON.parse(line));
    if (name === "end" || name === "error") ending = message;
    else take(name, message);
  }
  if (!ending) throw unreachable();
  if (ending.code) throw new FeedError(ending);
}

// Gives a list of messages for each name.
async function loadFeed(path) {
  const messages = {};
  await readFeed(path, (name, message) => (messages[name] ??= []).push(message));
  return messages;
}

const sleep = (milliseconds) => new Promise((resolve) => { setTimeout(resolve, milliseconds); });

const visibilityChange = (signal) =>
  new Promise((resolve) => { document.addEventListener("visibilitychange", resolve, { once: true, signal }); });

// Reads a live feed to its end, and begins again whenever the server was away or busy. A hidden
// tab lets go, since a browser opens only six connections to a server.
async function followFeed(path, take) {
  for (let failures = 0; ;) {
    if (document.hidden) await visibilityChange();
    const reading = new AbortController();
    visibilityChange(reading.signal).then(() => reading.abort());
    try {
      return await readFeed(path, (name, message) => {
        failures = 0;
        byId("connection").textContent = "";
        take(name, message);
      }, reading.signal);
    } catch (error) {
      if (reading.signal.aborted) continue;
      if (!["UNAVAILABLE", "RESOURCE_EXHAUSTED"].includes(error.code)) throw error;
      byId("connection").textContent = error.code === "UNAVAILABLE" ? "Reconnecting\u2026" : "The server is full";
      // At random, so that a whole class does not come back at once.
      await sleep(Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random()));
    } finally {
      reading.abort();
    }
  }
}
