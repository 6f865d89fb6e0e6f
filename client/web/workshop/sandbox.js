// Holds a visitor's bot in a worker of its own, which has no network and no token, and ends it if it hangs.

import { sleep } from "../site/connection.js";

const HANG_SECONDS = 3;
const WORKER_ADDRESS = "/worker.js";

// The page's policy lets a script's address come only from here.
const addresses = globalThis.trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER_ADDRESS });

// A fault after which the bot cannot go on.
export class BotError extends Error {
  /** @param {BotFault} fault */
  constructor({ message, line }) {
    super(message);
    this.line = line;
  }
}

export class Sandbox {
  // For a move, as on the command line.
  limitMs = 500;
  #worker = /** @type {Worker} */ (null);

  // It runs until `signal` aborts. `onReply` sees each reply, and the turn that it is for.
  /** @param {string} source @param {(reply: BotReply, news?: News) => void} onReply @param {AbortSignal} signal */
  constructor(source, onReply, signal) {
    this.source = source;
    this.onReply = onReply;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#worker?.terminate());
  }

  // Loads the bot anew.
  async start() {
    for (;;) {
      this.#worker?.terminate();
      this.signal.throwIfAborted();
      const worker = new Worker(addresses?.createScriptURL("") ?? WORKER_ADDRESS);
      this.#worker = worker;
      const { type } = await new Promise((resolve) => { worker.onmessage = worker.onerror = resolve; });
      if (type === "message") break;
      // Its script comes from the server, which is away.
      await sleep(1000);
    }
    const { fault } = await this.#order({ source: this.source }, "while it was loading");
    if (fault) throw new BotError(fault);
  }

  /** @param {News} news */
  ask(news) {
    return this.#order({ news, limitMs: this.limitMs }, `in game ${news.game + 1}, at or after step ${news.step}`);
  }

  /** @param {{source?: string, news?: News, limitMs?: number}} order @param {string} when @returns {Promise<BotReply>} */
  #order(order, when) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#worker.terminate();
        reject(new BotError({ message: `The bot was stopped, since it hung for ${HANG_SECONDS} seconds ${when}. ` +
          "Look for a loop that never ends" }));
      }, 1000 * HANG_SECONDS);
      this.signal.onabort = () => reject(this.signal.reason);
      this.#worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        this.onReply(data, order.news);
        resolve(data);
      };
      this.#worker.postMessage(order);
    });
  }
}
