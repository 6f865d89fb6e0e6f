// The one way by which pages call the server. While it is away they say so, and go on once it is back.

import { byId, fill } from "../common/dom.js";
import { linesOf } from "../common/lines.js";

// The server sends at least an empty line every 15 seconds.
const SILENCE_MS = 40_000;
const LONGEST_RETRY_MS = 8000;
const POLL_MS = 3000;

export class CallError extends Error {
  /** `field` is the part of the request that is at fault. */
  constructor({ code = "UNAVAILABLE", message = "the server cannot be reached", field = "" }) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => { setTimeout(resolve, milliseconds); });

// Gives the lines of server/http/call_stream.h. A failed connection just lacks the last.
/** @param {string} method @param {object} request @param {AbortController} attempt */
async function* linesOfCall(method, request, attempt) {
  let silence = setTimeout(() => attempt.abort(), SILENCE_MS);
  try {
    const address = `/api/${method}?request=${encodeURIComponent(JSON.stringify(request))}`;
    const response = await fetch(address, { signal: attempt.signal });
    for await (const line of linesOf(response.body)) {
      clearTimeout(silence);
      silence = setTimeout(() => attempt.abort(), SILENCE_MS);
      if (line && !attempt.signal.aborted) yield JSON.parse(line);
    }
  } catch {
    // That includes a proxy's page in the server's place.
  } finally {
    clearTimeout(silence);
  }
}

// Gives `take` each response of a call, which begins again whenever the server was away or full.
/** @template {keyof Calls} Method @param {Method} method @param {Calls[Method]["request"]} request
 * @param {(response: Calls[Method]["response"], isFirst: boolean) => void} take @param {AbortSignal} [signal] */
export async function follow(method, request, take, signal) {
  // A hidden tab lets go, since a browser opens only six connections to a server. But a game may be gone by its return.
  const letsGo = () => document.hidden && method !== "ViewGame";
  for (let failures = 0; !signal?.aborted;) {
    if (letsGo()) {
      await new Promise((resolve) => { document.addEventListener("visibilitychange", resolve, { once: true }); });
    }
    const attempt = new AbortController();
    document.addEventListener("visibilitychange", () => letsGo() && attempt.abort(), { signal: attempt.signal });
    signal?.addEventListener("abort", () => attempt.abort(), { signal: attempt.signal });
    let [failure, responses] = [new CallError({}), 0];
    try {
      for await (const { response, error, end } of linesOfCall(method, request, attempt)) {
        if (end) return;
        if (error) failure = new CallError(error);
        if (!response) continue;
        failures = 0;
        fill(byId("connection"));
        take(response, responses++ === 0);
      }
    } finally {
      attempt.abort();
    }
    if (letsGo() || signal?.aborted) continue;
    const words = { UNAVAILABLE: "Reconnecting\u2026", RESOURCE_EXHAUSTED: "The server is full" }[failure.code];
    fill(byId("connection"), words).title = failure.message;
    if (!words) throw failure;
    // At random, so that a whole class does not come back at once.
    await sleep(Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random()));
  }
}

// Gives all responses of a call.
/** @template {keyof Calls} Method @param {Method} method @param {Calls[Method]["request"]} request */
export async function ask(method, request) {
  const responses = /** @type {Calls[Method]["response"][]} */ ([]);
  await follow(method, request, (response, isFirst) => {
    if (isFirst) responses.length = 0;
    responses.push(response);
  });
  return responses;
}

// Runs `refresh` again and again, until it fails.
/** @param {() => Promise<unknown>} refresh */
export async function keepFresh(refresh) {
  for (;;) {
    await refresh();
    await sleep(POLL_MS);
  }
}
