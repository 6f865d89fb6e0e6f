// The page that `snakepit replay --html` saves.

import "./styles.css";
import { readSavedData } from "../common/lines.js";
import { showReplay } from "./replay.js";

const pieces = /** @type {pages.ViewGameResponse[]} */ ([]);
await readSavedData((piece) => pieces.push(piece));
showReplay(pieces);
