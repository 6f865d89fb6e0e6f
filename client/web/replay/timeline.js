// The picture behind the scrubber: the snake's length, and where the bot stalled or was overruled.

function drawTimeline(recording, turningPoint) {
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
  const parts = [
    ["length", "length", `${outline}V100z`],
    cautious && ["cautious", "stall or veto", cautious],
    turningPoint && ["marked", turningPoint.words.toLowerCase(),
      `M${(TIMELINE_COLUMNS * turningPoint.step) / steps},0V100`],
  ].filter(Boolean);
  fill(byId("timeline"), parts.map(([kind, , d]) => shape("path", { class: kind, d })));
  fill(byId("timeline-key"), parts.map(([kind, words]) => timelineKey(kind, words)));
}
