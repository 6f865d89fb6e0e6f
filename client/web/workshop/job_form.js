// A form whose button starts a job that takes a while, and then stops it.

import { element, fill } from "../common/dom.js";
import { CallError } from "../site/connection.js";
import { clearFaults, queryOf, showFault } from "../site/play_forms.js";

export class JobForm {
  #job = /** @type {AbortController} */ (null);

  // The job's signal also aborts when it has ended, so that it lets go of all that it holds.
  /** @param {string} verb @param {Child} fields
   * @param {(settings: URLSearchParams, signal: AbortSignal) => Promise<unknown>} run */
  constructor(verb, fields, run) {
    this.verb = verb;
    this.run = run;
    this.button = element("button", { class: "primary" }, verb);
    this.node = element("form", { class: "fields job", novalidate: true }, fields, this.button);
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.isRunning) this.#job.abort();
      else this.restart();
    });
  }

  get isRunning() {
    return this.#job?.signal.aborted === false;
  }

  async restart() {
    if (!this.node.reportValidity()) return;
    this.#job?.abort();
    const job = new AbortController();
    this.#job = job;
    clearFaults(this.node);
    fill(this.button, "Stop").classList.remove("primary");
    job.signal.addEventListener("abort", () => fill(this.button, this.verb).classList.add("primary"));
    try {
      await this.run(queryOf(this.node), job.signal);
    } catch (error) {
      if (error instanceof CallError) showFault(this.node, error);
      else if (!job.signal.aborted) throw error;
    } finally {
      job.abort();
    }
  }
}
