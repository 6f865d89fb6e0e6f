// The picture behind the scrubber: the snake's length, and where the bot stalled or was overruled.

// The timeline's SVG is this wide and 100 high.
const TIMELINE_COLUMNS = 500;

function drawTimeline(recording, markedStep) {
  const { steps } = recording.data;
  const stepOf = (column) => Math.floor((column * steps) / TIMELINE_COLUMNS);
  const finalLength = recording.lengthsAt(steps)[0];
  let outline = "M0,100";
  let cautious = "";
  for (let column = 0; column < TIMELINE_COLUMNS; ++column) {
    const first = stepOf(column);
    outline += `V${100 - (92 * recording.lengthsAt(first)[0]) / finalLength}h1`;
    const end = Math.min(steps, Math.max(stepOf(column + 1), first + 1));
    for (let step = first; step < end; ++step) {
      if (!isCautious(recording.reasonAt(step))) continue;
      cautious += `M${column},84h1V100h-1z`;
      break;
    }
  }
  byId("length-curve").setAttribute("d", `${outline}V100z`);
  byId("cautious-steps").setAttribute("d", cautious);
  byId("cautious-key").hidden = !cautious;
  byId("marked-key").hidden = markedStep === undefined;
  if (markedStep === undefined) return;
  const column = (TIMELINE_COLUMNS * markedStep) / Math.max(steps, 1);
  byId("marked-step").setAttribute("d", `M${column},0V100`);
}
