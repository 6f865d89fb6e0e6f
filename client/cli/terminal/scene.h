// What a view shows at one moment, apart from how it is laid out.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_SCENE_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_SCENE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/terminal/canvas.h"
#include "client/cli/terminal/pace.h"
#include "snakepit/board.h"
#include "snakepit/v1/sessions.pb.h"

namespace snakepit::cli::terminal {

struct Fact {
  std::string label;
  std::string value;
  Ink ink = Ink::kPlain;
};

struct KeyHelp {
  std::string key;
  std::string action;
};

// Where a bot means to go, and why.
struct Intent {
  v1::Reason reason = v1::REASON_UNSPECIFIED;
  // Moves from the head on.
  std::string route = {};
};

struct Chart {
  std::string title;
  // Evenly spaced, and none below 0.
  std::vector<double> values;
  // The share of the width that they cover.
  double progress = 0;
  std::string caption;
};

// The board and all that is said around it. Its text may hold any bytes, since
// drawing escapes them.
struct Scene {
  client::Board board;
  std::string title = {};
  std::string subtitle = {};
  // A word or two, such as PAUSED.
  std::string badge = {};
  Ink badge_ink = Ink::kCaution;
  std::vector<Fact> facts = {};
  std::string message = {};
  Intent intent = {};
  std::optional<Chart> chart = {};
  std::vector<KeyHelp> keys = {};
  std::string footnote = {};
  // In a battle: each seat's "#rrggbb", or nothing for the usual colour.
  std::vector<std::string> seat_colors = {};
  // Where snakes died on the last turn.
  std::vector<client::Cell> crashes = {};
};

// The parts that all views share. `board` may be later than `session`.
Scene SceneOf(std::string title, const v1::Session& session,
              client::Board board, const Pace& pace);

// Adds the reason as a fact, and the route to the board.
void ShowIntent(const Intent& intent, Scene& scene);

// "route", "stall" and so on.
std::string ReasonName(v1::Reason reason);
// One colour for moves toward a goal, and another for stalling and vetoes.
Ink InkOf(v1::Reason reason);

// The help for the keys that Pace acts on, and for single steps.
std::vector<KeyHelp> PaceKeys(const Pace& pace);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_SCENE_H_
