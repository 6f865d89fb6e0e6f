// The worker in which a visitor's bot runs. The server sends it with a policy that allows no network. It answers
// each message of workshop/sandbox.js with one.

import { loadBot } from "./runner.js";

// After this long it sends the moves that it has, so that only a bot that hangs is silent.
const BATCH_MS = 25;
const MOST_LINES = 100;

let [url, answer] = ["", /** @type {Awaited<ReturnType<typeof loadBot>>} */ (null)];
const printed = /** @type {string[]} */ ([]);

/** @param {unknown[]} values */
function print(...values) {
  const textOf = (/** @type {unknown} */ value) =>
    (typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value) : String(value));
  if (printed.push(values.map(textOf).join(" ").slice(0, 2000)) > MOST_LINES) printed.shift();
}
Object.assign(console, { log: print, info: print, warn: print, error: print, debug: print });
// The policy refuses a bot's own workers, but Firefox now and then freezes the bot as it does so.
delete globalThis.Worker;

/** @param {any} error @returns {BotFault} */
function faultOf(error) {
  let line = Number.parseInt(String(error?.stack).split(`${url}:`)[1], 10);
  // A syntax error has no stack, and tells its line only when it is reported.
  addEventListener("error", (event) => {
    event.preventDefault();
    if (event.filename === url) line ||= event.lineno;
  }, { once: true });
  reportError(error);
  return { message: String(error), line };
}

/** @param {{source?: string, news?: News, limitMs?: number}} order @param {BotReply} reply */
async function obey({ source, news, limitMs }, reply) {
  if (!news) {
    url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    answer = await loadBot(url);
    return;
  }
  const start = performance.now();
  let asked = start;
  for (const { letter, note } of answer(news)) {
    const now = performance.now();
    // A game's first move may warm up.
    if (now - asked > limitMs && (reply.moves || !news.is_first)) {
      reply.fault = { message: `The bot took more than ${limitMs} ms for a move`, isLate: true };
      return;
    }
    reply.moves += letter;
    reply.note = note;
    if (now - start > BATCH_MS) return;
    asked = now;
  }
}

addEventListener("message", async ({ data }) => {
  const reply = /** @type {BotReply} */ ({ moves: "" });
  await obey(data, reply).catch((error) => { reply.fault = faultOf(error); });
  postMessage({ ...reply, printed: printed.splice(0) });
});
postMessage({});
