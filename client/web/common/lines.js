// Reads lines of JSON, in which a saved page holds its data.

import { byId } from "./dom.js";

// A last line that is cut off is left out.
/** @param {ReadableStream<Uint8Array>} bytes */
async function* linesOf(bytes) {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield* lines;
  }
}

// Gives each message that client/cli/pages/saved_page.cc put into this page.
/** @param {(message: any) => void} take */
export async function readSavedData(take) {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (byte) => byte.charCodeAt(0));
  for await (const line of linesOf(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")))) {
    take(JSON.parse(line));
  }
}
