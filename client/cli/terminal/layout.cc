#include "client/cli/terminal/layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/terminal/board_drawing.h"

namespace snakepit::cli::terminal {
namespace {

constexpr int kGutter = 2;
constexpr int kNarrowestPanel = 28;
constexpr int kWidestPanel = 38;
constexpr int kPanelRows = 14;
constexpr int kLabelColumns = 9;
constexpr int kBarRows = 5;
// These rows include a title above the bars, and a caption below.
constexpr int kChartRows = kBarRows + 2;
// Any view's keys fit on two rows of this many columns.
constexpr int kNarrowestFooter = 56;
constexpr int kKeyRows = 2;

int FooterRows(const Scene& scene) {
  return kKeyRows + (scene.footnote.empty() ? 0 : 1);
}

int ChartRows(const Scene& scene) {
  return scene.chart.has_value() ? kChartRows : 0;
}

Extent LeastExtent(const Scene& scene) {
  const Extent board = ExtentOf(scene.board);
  const int seat_rows = static_cast<int>(scene.board.snakes().size());
  const int panel_rows = kPanelRows + seat_rows + ChartRows(scene);
  return {std::max({board.columns + kGutter + kNarrowestPanel, kNarrowestFooter,
                    static_cast<int>(Legible(scene.footnote).size()) + 1}),
          std::max(board.rows, panel_rows) + FooterRows(scene)};
}

// Returns the row after the last one written.
int WriteParagraph(Canvas& canvas, int row, int most_rows,
                   const std::string& text, Ink ink) {
  const int columns = canvas.extent().columns;
  std::vector<std::wstring> wrapped = Wrap(text, columns);
  if (most_rows > 0 && std::ssize(wrapped) > most_rows) {
    std::wstring& last = wrapped[most_rows - 1];
    last = Shortened(last + L' ' + wrapped[most_rows], columns);
  }
  for (int i = 0; i < most_rows && i < std::ssize(wrapped); ++i)
    canvas.Write(0, row++, wrapped[i], ink);
  return row;
}

// The mean of the values that fall into each of `count` columns.
std::vector<double> Resampled(const std::vector<double>& values, size_t count) {
  std::vector<double> means;
  for (size_t i = 0; i < count && !values.empty(); ++i) {
    const size_t first = i * values.size() / count;
    const size_t end = std::max(first + 1, (i + 1) * values.size() / count);
    means.push_back(
        std::accumulate(values.begin() + first, values.begin() + end, 0.0) /
        static_cast<double>(end - first));
  }
  return means;
}

Canvas DrawChart(const Chart& chart, int columns) {
  constexpr int kEighths = 8;
  constexpr int kAxisColumns = 4;
  const std::wstring_view fills = HasUnicode() ? L" ▁▂▃▄▅▆▇█" : L" ___====#";
  Canvas canvas({columns, kChartRows});
  canvas.Write(0, 0, Legible(chart.title), Ink::kStrong);
  const int width = columns - kAxisColumns;
  const std::wstring caption = Shortened(Legible(chart.caption), columns);
  canvas.Write(columns - static_cast<int>(caption.size()), kChartRows - 1,
               caption, Ink::kFaint);
  const std::vector<double> bars = Resampled(
      chart.values, static_cast<size_t>(std::ceil(
                        std::clamp(chart.progress, 0.0, 1.0) * width)));
  double top = 1;
  for (const double bar : bars) top = std::max(top, std::ceil(bar));
  canvas.Write(0, 1, Legible(Grouped(top, 0)), Ink::kFaint);
  canvas.Write(0, kBarRows, L"0", Ink::kFaint);
  canvas.Write(kAxisColumns, kBarRows, std::wstring(width, fills[1]),
               Ink::kGrid);
  for (int i = 0; i < std::ssize(bars); ++i) {
    int left =
        std::max<int>(1, std::lround(bars[i] / top * kBarRows * kEighths));
    for (int row = kBarRows; row > 0 && left > 0; --row, left -= kEighths) {
      canvas.Put(kAxisColumns + i, row, fills[std::min(left, kEighths)],
                 Ink::kRoute);
    }
  }
  return canvas;
}

Canvas DrawPanel(const Scene& scene, Extent extent) {
  Canvas canvas(extent);
  const std::wstring badge =
      scene.badge.empty() ? L"" : Legible(absl::StrCat(" ", scene.badge, " "));
  const int badge_column = extent.columns - static_cast<int>(badge.size());
  canvas.Write(0, 0, Shortened(Legible(scene.title), badge_column - 1),
               Ink::kStrong);
  canvas.Write(badge_column, 0, badge, {scene.badge_ink, true});
  int row = WriteParagraph(canvas, 1, 2, scene.subtitle, Ink::kFaint) + 1;
  for (const Fact& fact : scene.facts) {
    canvas.Write(0, row, Legible(fact.label), Ink::kFaint);
    canvas.Write(kLabelColumns, row++,
                 Shortened(Legible(fact.value), extent.columns - kLabelColumns),
                 fact.ink);
  }
  WriteParagraph(canvas, row + 1, extent.rows - row - 1, scene.message,
                 Ink::kPlain);
  return canvas;
}

Canvas DrawFooter(const Scene& scene, int columns) {
  Canvas canvas({columns, FooterRows(scene)});
  std::vector<KeyHelp> keys = scene.keys;
  keys.push_back({"q", "quit"});
  int column = 0;
  int row = 0;
  for (const KeyHelp& help : keys) {
    const std::wstring key = Legible(help.key);
    const std::wstring action = Legible(" " + help.action);
    if (column + std::ssize(key) + std::ssize(action) > columns) {
      column = 0;
      ++row;
    }
    column = canvas.Write(column, row, key, Ink::kStrong);
    column = canvas.Write(column, row, action, Ink::kFaint) + kGutter;
  }
  canvas.Write(0, row + 1, Legible(scene.footnote), Ink::kPlain);
  return canvas;
}

Canvas DrawSizeNotice(Extent needed, Extent window) {
  Canvas canvas(window);
  const int row = WriteParagraph(canvas, 0, window.rows,
                                 "The window is too small.", Ink::kCaution);
  WriteParagraph(
      canvas, row, window.rows - row,
      absl::StrCat("It is ", window.columns, "x", window.rows,
                   ", and this game needs ", needed.columns, "x", needed.rows,
                   ".\nEnlarge it, or press q to quit."),
      Ink::kPlain);
  return canvas;
}

}  // namespace

bool Fits(const Scene& scene, Extent window) {
  const Extent least = LeastExtent(scene);
  return window.columns >= least.columns && window.rows >= least.rows;
}

Canvas LayOut(const Scene& scene, Extent window) {
  const Extent least = LeastExtent(scene);
  if (!Fits(scene, window)) return DrawSizeNotice(least, window);
  const Canvas board = DrawBoard(scene);
  const int panel_column = board.extent().columns + kGutter;
  const int panel_columns =
      std::min(window.columns - panel_column, kWidestPanel);
  const int columns = std::max(panel_column + panel_columns, least.columns);
  const int body_rows = least.rows - FooterRows(scene);
  const int spacing = window.rows > least.rows ? 1 : 0;
  const int left = (window.columns - columns) / 2;
  const int top = (window.rows - least.rows) / 2;
  Canvas canvas(window);
  canvas.Paste(left, top, board);
  const int panel_rows = body_rows - ChartRows(scene);
  canvas.Paste(left + panel_column, top,
               DrawPanel(scene, {panel_columns, panel_rows}));
  if (scene.chart.has_value()) {
    // It also takes the room below a small board.
    const int column = board.extent().rows <= panel_rows ? 1 : panel_column;
    canvas.Paste(left + column, top + panel_rows,
                 DrawChart(*scene.chart, columns - column));
  }
  canvas.Paste(left + 1, top + body_rows + spacing,
               DrawFooter(scene, columns - 1));
  return canvas;
}

}  // namespace snakepit::cli::terminal
