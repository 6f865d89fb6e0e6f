// Runs a bot.js for the `snakepit` command, which embeds this. It speaks as client/python/snakepit/_runner.py does.

import { writeSync } from "node:fs";
import { register } from "node:module";
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { loadBot } from "./runner.js";

// Node would take a .js file for CommonJS, unless a package.json says otherwise.
register(`data:text/javascript,${encodeURIComponent(`export const load = (url, context, next) =>
  next(url, /^file:(?!.*node_modules).*[.]js$/i.test(url) ? { ...context, format: "module" } : context);`)}`);

/** @param {string} line */
function say(line) {
  try {
    writeSync(1, `${line}\n`);
  } catch {
    // A closed pipe tells it to stop in the middle of foreseen moves.
    process.exit();
  }
}

// The last line names the error, as in Python's tracebacks.
/** @param {any} error */
function report(error) {
  const frames = String(error?.stack).split("\n").filter((line) => /^\s+at .*file:/.test(line) && !/\[eval/.test(line));
  say(`!${[...frames.reverse(), error].join("\n").slice(-8000).replaceAll("\n", "\f")}`);
}

// The bot may print freely.
Object.defineProperty(process, "stdout", { value: process.stderr });
// If this fails, Node itself shows the line at fault.
const answer = await loadBot(pathToFileURL(process.argv[1]).href);
say("ready");
for await (const line of createInterface({ input: process.stdin })) {
  try {
    for (const { letter, hasMore, note } of answer(JSON.parse(line))) {
      say(note ? JSON.stringify({ move: letter, note }) : hasMore ? `${letter}+` : letter);
    }
  } catch (error) {
    report(error);
  }
}
process.exit();
