// Chart.js in the page's colours. A canvas cannot follow the style sheet, so each chart keeps its
// recipe, and is made again when the colour scheme changes.

const SERIES_COLOURS = 8;
const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [12, 6]];

const seriesVariable = (number) => `--series-${number % SERIES_COLOURS}`;
const colour = (variable) => getComputedStyle(document.body).getPropertyValue(variable).trim();
const seriesColour = (number) => colour(seriesVariable(number));

const recipes = new WeakMap();

// `recipe` gives the configuration. The chart appears with the next call of drawCharts.
function chart(description, height, recipe) {
  const canvas = element("canvas", { role: "img", "aria-label": description });
  recipes.set(canvas, recipe);
  return element("div", { class: "chart", style: `height: ${height}px` }, canvas);
}

function eraseCharts(root) {
  for (const canvas of root.querySelectorAll("canvas")) Chart.getChart(canvas)?.destroy();
}

function drawCharts(root) {
  Object.assign(Chart.defaults, {
    animation: false,
    maintainAspectRatio: false,
    locale: "en-US",
    color: colour("--muted"),
    borderColor: colour("--line"),
  });
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.plugins.legend.display = false;
  eraseCharts(root);
  for (const canvas of root.querySelectorAll("canvas")) new Chart(canvas, recipes.get(canvas)());
}

function axis(title, options = {}) {
  const ticks = { maxRotation: 0, maxTicksLimit: 8, autoSkipPadding: 14, ...options.ticks };
  return { type: "linear", title: { display: Boolean(title), text: title }, ...options, ticks };
}

// The axis of a chart with a row for each entrant.
function rowAxis(entrants) {
  return {
    type: "category",
    grid: { display: false },
    ticks: {
      autoSkip: false,
      color: colour("--text"),
      callback(row) {
        const { letter, name } = entrants[row];
        const room = Math.floor(this.chart.width / 30);
        return `${letter}  ${name.length > room ? `${name.slice(0, room - 1)}\u2026` : name}`;
      },
    },
  };
}

const rowLabels = (entrants) => entrants.map(({ letter, name }) => `${letter}  ${name}`);
const rowsHeight = (entrants) => 60 + 32 * entrants.length;

// Horizontal bars that lie on top of each other, one row for each entrant. A layer's `spans` are
// [low, high] or null. `describe` gives the lines of a row's tooltip.
function spanChart(entrants, layers, xAxis, describe) {
  const datasets = layers.map(({ spans, thickness, fill, minLength = 0 }) => ({
    data: spans,
    barThickness: thickness,
    minBarLength: minLength,
    backgroundColor: fill ?? entrants.map(({ number }) => seriesColour(number)),
    grouped: false,
  }));
  const tooltip = {
    displayColors: false,
    filter: ({ datasetIndex, raw }) => datasetIndex === 0 && raw !== null,
    callbacks: { label: ({ dataIndex }) => describe(dataIndex) },
  };
  return {
    type: "bar",
    data: { labels: rowLabels(entrants), datasets },
    options: {
      indexAxis: "y",
      interaction: { mode: "index", axis: "y", intersect: false },
      scales: { x: xAxis, y: rowAxis(entrants) },
      plugins: { tooltip },
    },
  };
}

// Each of `lines` has a label, a number that picks its colour and dashes, and {x, y} points.
function lineChart(lines, xTitle, yTitle, describe) {
  const datasets = lines.map(({ label, number, points }) => ({
    label,
    data: points,
    borderColor: seriesColour(number),
    backgroundColor: seriesColour(number),
    borderDash: DASHES[number % DASHES.length],
    borderWidth: 2,
    pointRadius: points.length === 1 ? 4 : 0,
    pointStyle: points.length === 1 ? "circle" : "line",
  }));
  const generateLabels = (drawn) =>
    Chart.defaults.plugins.legend.labels.generateLabels(drawn).map((item) =>
      ({ ...item, fillStyle: "transparent" }));
  return {
    type: "line",
    data: { datasets },
    options: {
      interaction: { mode: "nearest", intersect: false },
      scales: {
        x: axis(xTitle, { beginAtZero: true, ticks: { precision: 0 } }),
        y: axis(yTitle, { beginAtZero: true }),
      },
      plugins: {
        legend: {
          display: true,
          position: "bottom",
          labels: { boxWidth: 28, boxHeight: 0, color: colour("--text"), generateLabels },
        },
        tooltip: {
          callbacks: { title: ([item]) => item?.dataset.label, label: ({ raw }) => describe(raw) },
        },
      },
    },
  };
}
