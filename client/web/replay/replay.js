// The page of a whole game, solo or battle, saved or served.

import { battleStory } from "../battle/battle_story.js";
import { button, byId, element, fill, setAttributes } from "../common/dom.js";
import { soloStory } from "../solo/solo_story.js";
import { connectControls } from "./controls.js";

// Fills #page from replay.html, and returns the Playback.
/** @param {pages.ViewGameResponse[]} pieces */
export function showReplay(pieces, opensAt = Number(pieces[0].opensAt ?? 0)) {
  const story = pieces[0].battle ? battleStory(pieces) : soloStory(pieces);
  const { view, timeline } = story;
  fill(byId("page"), /** @type {HTMLTemplateElement} */ (byId("replay")).content.cloneNode(true));
  document.querySelector(".waiting")?.remove();
  document.title = `${story.title} \u2013 Snakepit replay`;
  fill(byId("bot"), story.title);
  fill(byId("facts"), story.facts);
  fill(byId("outcome"), story.outcome);
  byId("stage").prepend(view.board.node);
  byId("ending-card").before(view.state);
  fill(byId("extra"), story.extra);
  fill(byId("legend"), story.legend);
  fill(byId("timeline"), timeline.map(([, , shapes]) => shapes));
  fill(byId("timeline-key"),
    timeline.map(([kind, words]) => element("span", {}, element("i", { class: kind }), words)));
  fill(byId("stop-name"), story.stopName);
  byId("jump-key").hidden = story.turningPoint === undefined;
  const playback = connectControls(story, Math.max(opensAt, view.first));
  fill(byId("ending"), story.ending((words, step) => setAttributes(button(() => {
    playback.seek(step);
    view.board.node.scrollIntoView({ block: "nearest" });
  }, words, element("b", {}, ` ${view.unit} ${step}`)), { class: "jump" })));
  return playback;
}
