// Plays a web server that speaks version 1 of Battlesnake's API.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/external_bots.h"
#include "client/cli/bots/http_client.h"

namespace snakepit::cli {
namespace {

using client::Board;
using client::Direction;
using nlohmann::json;
using std::chrono::milliseconds;

constexpr milliseconds kInfoTimeout(10'000);
constexpr int kFullHealth = 100;

// What all games of one bot share.
struct Site {
  std::string url;
  BotOptions options;
  json customizations;
  // Keeps game ids apart between runs, for bots that remember games by id.
  uint64_t run_id;
};

std::string TextOr(const json& object, const char* key, const char* fallback) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>()
                                                     : fallback;
}

json DefaultLooks(const json& info = {}) {
  return {{"color", TextOr(info, "color", "#888888")},
          {"head", TextOr(info, "head", "default")},
          {"tail", TextOr(info, "tail", "default")}};
}

// Battlesnake's y grows upward, so "up" means the same on both boards.
template <typename Cells>
json Flipped(const Cells& cells, const Board& board) {
  json list = json::array();
  for (const client::Cell cell : cells)
    list.push_back({{"x", cell.x}, {"y", board.height() - 1 - cell.y}});
  return list;
}

json SnakeJson(const std::string& id, const client::Body& body,
               const Board& board) {
  const json cells = Flipped(body, board);
  return {{"id", id},
          {"name", id},
          {"health", kFullHealth},
          {"body", cells},
          {"head", cells[0]},
          {"length", body.size()},
          {"latency", "0"},
          {"shout", ""},
          {"squad", ""},
          {"customizations", DefaultLooks()}};
}

// The share that is left of the steps that it may go without an apple.
int Health(const Board& board) {
  const double used = static_cast<double>(board.steps_since_apple()) /
                      static_cast<double>(board.starve_steps());
  return static_cast<int>(std::ceil(kFullHealth * (1 - used)));
}

class Battlesnake final : public client::Bot {
 public:
  explicit Battlesnake(std::shared_ptr<const Site> site)
      : site_(std::move(site)) {}

  // As in Battlesnake, a late or bad reply repeats the last move.
  absl::StatusOr<Direction> Move(const Board& board) override {
    if (!std::exchange(has_started_, true)) {
      Post("/start", board).IgnoreError();
      if (board.step() > 0) last_move_ = board.heading();
    }
    const auto asked = std::chrono::steady_clock::now();
    const absl::StatusOr<std::string> body = Post("/move", board);
    latency_ = std::min(site_->options.move_timeout,
                        std::chrono::duration_cast<milliseconds>(
                            std::chrono::steady_clock::now() - asked));
    const json reply =
        body.ok() ? json::parse(*body, nullptr, /*allow_exceptions=*/false)
                  : json();
    shout_ = TextOr(reply, "shout", "").substr(0, 256);
    if (const auto move = ParseDirection(TextOr(reply, "move", ""))) {
      last_move_ = *move;
    } else if (absl::IsDeadlineExceeded(body.status())) {
      latency_ = site_->options.move_timeout;
      ++late_replies_;
    } else {
      ++bad_replies_;
    }
    return last_move_;
  }

  void OnGameOver(const Board& board) override {
    if (has_started_) Post("/end", board).IgnoreError();
  }

  std::map<std::string, uint64_t> Counters() const override {
    return {{"bad_replies", bad_replies_}, {"late_replies", late_replies_}};
  }

 private:
  absl::StatusOr<std::string> Post(const char* path, const Board& board) {
    return http_.Fetch(
        site_->url + path,
        Request(board).dump(-1, ' ', false, json::error_handler_t::replace),
        site_->options.move_timeout);
  }

  json Request(const Board& board) const {
    json you = SnakeJson("you", board.body(), board);
    you.update({{"health", Health(board)},
                {"latency", absl::StrCat(latency_.count())},
                {"shout", shout_},
                {"customizations", site_->customizations}});
    json snakes = json::array();
    const v1::Outcome outcome = board.outcome();
    if (!board.is_over() || outcome == v1::OUTCOME_FILLED ||
        outcome == v1::OUTCOME_STEP_LIMIT) {
      snakes.push_back(you);
    }
    for (const client::Body& rival : board.rivals())
      snakes.push_back(SnakeJson("rival", rival, board));
    return {{"game", GameJson(board)},
            {"turn", board.step()},
            {"board",
             {{"width", board.width()},
              {"height", board.height()},
              {"food", Flipped(board.apples(), board)},
              {"hazards", Flipped(board.walls(), board)},
              {"snakes", snakes}}},
            {"you", you}};
  }

  json GameJson(const Board& board) const {
    const BotOptions& options = site_->options;
    // Battlesnake has no walls, but a hazard that takes all health acts as one.
    const json settings = {{"foodSpawnChance", 0},
                           {"minimumFood", options.apple_count},
                           {"hazardDamagePerTurn", kFullHealth},
                           {"royale", {{"shrinkEveryNTurns", 0}}},
                           {"squad",
                            {{"allowBodyCollisions", false},
                             {"sharedElimination", false},
                             {"sharedHealth", false},
                             {"sharedLength", false}}}};
    return {{"id",
             absl::StrFormat("snakepit-%016x-%d", site_->run_id, board.game())},
            {"ruleset",
             {{"name", options.has_rival ? "standard" : "solo"},
              {"version", "snakepit-1"},
              {"settings", settings}}},
            {"map", "standard"},
            {"timeout", options.move_timeout.count()},
            {"source", "custom"}};
  }

  const std::shared_ptr<const Site> site_;
  HttpClient http_;
  bool has_started_ = false;
  Direction last_move_ = Direction::kUp;
  milliseconds latency_{0};
  std::string shout_;
  uint64_t late_replies_ = 0;
  uint64_t bad_replies_ = 0;
};

}  // namespace

absl::StatusOr<BotMaker> OpenBattlesnake(const std::string& url,
                                         const BotOptions& options) {
  const std::string base(absl::StripSuffix(url, "/"));
  const absl::StatusOr<std::string> body =
      HttpClient().Fetch(base + "/", std::nullopt, kInfoTimeout);
  if (!body.ok()) {
    return absl::UnavailableError(absl::StrCat("no Battlesnake answers at ",
                                               Quoted(url), ": ",
                                               body.status().message()));
  }
  const json info = json::parse(*body, nullptr, /*allow_exceptions=*/false);
  if (TextOr(info, "apiversion", "") != "1") {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(url),
        R"( is not a Battlesnake with "apiversion": "1". It answered )",
        Quoted(*body)));
  }
  std::random_device random;
  const auto site = std::make_shared<const Site>(Site{
      base, options, DefaultLooks(info), uint64_t{random()} << 32 | random()});
  return [site] { return std::make_unique<Battlesnake>(site); };
}

}  // namespace snakepit::cli
