// The one way by which pages call the server: a WebSocket for each call. While the server is away they say so, and go
// on once it is back.

import { byId, fill } from "../common/dom.js";
import { askForToken, savedToken } from "./token.js";

// The server sends something at least every 15 seconds.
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

// Gives the messages of docs/api.md. A failed connection just lacks the last.
/** @param {WebSocket} socket @param {AbortSignal} signal */
async function* messagesOf(socket, signal) {
  const waiting = /** @type {string[]} */ ([]);
  let wake = (_isAlive = true) => {};
  socket.onmessage = ({ data }) => wake(waiting.push(data) > 0);
  socket.onclose = signal.onabort = () => wake(true);
  while (!signal.aborted) {
    if (waiting.length > 0) {
      yield JSON.parse(waiting.shift());
      continue;
    }
    if (socket.readyState === WebSocket.CLOSED) return;
    const silence = setTimeout(() => wake(false), SILENCE_MS);
    if (!await new Promise((resolve) => { wake = resolve; })) return;
    clearTimeout(silence);
  }
}

// Makes a call once. Returns why it has failed, or null.
/** @param {string} method @param {object} request @param {string} token @param {AbortSignal} signal
 * @param {(response: any, isFirst: boolean, send: (request: object) => void) => unknown} take */
async function attemptCall(method, request, token, signal, take) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${method}`);
  const send = (message = {}) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  let [failure, responses] = [new CallError({ message: "no WebSocket gets through to the server" }), 0];
  socket.onopen = () => {
    failure = new CallError({});
    if (token) socket.send(`Bearer ${token}`);
    send(request);
  };
  // At once, even while `take` waits for a player.
  signal.addEventListener("abort", () => socket.close());
  for await (const { response, error, end } of messagesOf(socket, signal)) {
    if (end || error) return error ? new CallError(error) : null;
    if (response) await take(response, responses++ === 0, send);
  }
  return failure;
}

// After a WebSocket has failed, Firefox delays the next ones more and more. So a plain request looks first.
const isServerThere = () => fetch("/icon.svg", { method: "HEAD", cache: "no-store" }).then(({ ok }) => ok, () => false);

// Gives `take` each response of a call, and a way to send more requests. The call begins again whenever the server was
// away, with what `request` then gives if it is a function.
/** @template {keyof Calls} Method @param {Method} method
 * @param {Calls[Method]["request"] | (() => Calls[Method]["request"])} request
 * @param {(response: Calls[Method]["response"], isFirst: boolean, send: (request: Calls[Method]["request"]) => void)
 *   => unknown} take @param {AbortSignal} [signal] */
export async function follow(method, request, take, signal) {
  const readsContest = /^(Watch|List|Get)(Standings|Contest)/.test(method);
  const letsGo = () => document.hidden && readsContest;
  for (let [failures, hasDeclined] = [0, false]; !signal?.aborted;) {
    if (letsGo()) {
      await new Promise((resolve) => { document.addEventListener("visibilitychange", resolve, { once: true }); });
    }
    const [attempt, token] = [new AbortController(), savedToken()];
    document.addEventListener("visibilitychange", () => letsGo() && attempt.abort(), { signal: attempt.signal });
    // A browser may keep a page that was left, with its sockets.
    addEventListener("pagehide", () => attempt.abort(), { signal: attempt.signal });
    signal?.addEventListener("abort", () => attempt.abort(), { signal: attempt.signal });
    let failure = new CallError({});
    try {
      if (failures === 0 || await isServerThere()) {
        const first = typeof request === "function" ? request() : request;
        failure = await attemptCall(method, first, token, attempt.signal, (response, isFirst, send) => {
          failures = 0;
          fill(byId("connection"));
          return take(response, isFirst, send);
        });
      }
    } finally {
      attempt.abort();
    }
    if (!failure) return;
    if (letsGo() || signal?.aborted) continue;
    if (failure.code === "UNAUTHENTICATED" && !hasDeclined) {
      hasDeclined = !await askForToken(token, failure.message);
      // Whoever has lost a token may still be let in as a visitor.
      if (!hasDeclined || token) continue;
    }
    // A viewer waits for room. Anyone else should hear which limit it is.
    const isFull = failure.code === "RESOURCE_EXHAUSTED" && (readsContest || method === "ViewGame");
    const words = failure.code === "UNAVAILABLE" ? "Reconnecting\u2026" : isFull && "The server is full";
    fill(byId("connection"), words).title = failure.message;
    if (failure.code === "UNAUTHENTICATED") failure.message = "this needs a token. Without one, you can only watch";
    if (!words) throw failure;
    // At random, so that a whole class does not come back at once.
    await sleep(Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random()));
  }
}

// Gives all responses of a call.
/** @template {keyof Calls} Method @param {Method} method @param {Calls[Method]["request"]} request
 * @param {AbortSignal} [signal] */
export async function ask(method, request, signal) {
  const responses = /** @type {Calls[Method]["response"][]} */ ([]);
  await follow(method, request, (response, isFirst) => {
    if (isFirst) responses.length = 0;
    responses.push(response);
  }, signal);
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
