// Plays a web server that speaks version 1 of Battlesnake's API.

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <random>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/external_bots.h"
#include "client/cli/bots/http_client.h"
#include "client/cli/bots/solo_request.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/battle_formats.h"

namespace snakepit::cli {
namespace {

using client::Board;
using client::Direction;
using nlohmann::json;
using std::chrono::milliseconds;

constexpr milliseconds kInfoTimeout(10'000);
constexpr int kMissesShown = 3;
constexpr size_t kLongestShout = 256;

// What all games of one bot share.
struct Site {
  std::string url;
  std::string start_url;
  std::string move_url;
  std::string end_url;
  BotOptions options;
  v1::Looks looks;
  // Keeps solo games' ids apart, for bots that remember games by id.
  uint64_t id = 0;

  std::atomic<int> misses = 0;
  std::mutex mutex;
  // The connections of finished games, for later ones.
  std::vector<std::unique_ptr<HttpClient>> idle;
};

uint64_t RandomId() {
  std::random_device random;
  return uint64_t{random()} << 32 | random();
}

std::string GameId(const Site& site, const Board& board) {
  // All seats of a battle are told the same id.
  static const uint64_t kRunId = RandomId();
  return absl::StrFormat("snakepit-%016x-%d",
                         board.is_battle() ? kRunId : site.id, board.game());
}

// Forgives what Battlesnake's engine does: bytes that are not UTF-8, and an
// escape of half a character, as a shout that was cut short may have.
json ParseReply(const std::string& body) {
  json reply = json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (!reply.is_discarded()) return reply;
  std::string mended = json::parse(client::Dump(body)).get<std::string>();
  const std::string lower = absl::AsciiStrToLower(mended);
  for (size_t at = 0; (at = lower.find("\\ud", at)) != std::string::npos;
       ++at) {
    if (at + 6 <= lower.size() && lower[at + 3] >= '8')
      mended.replace(at + 2, 4, "fffd");
  }
  return json::parse(mended, nullptr, /*allow_exceptions=*/false);
}

// As in that engine, a key may be in any letter case.
std::string TextAt(const json& object, const char* key) {
  std::string text;
  for (const auto& member : object.items()) {
    if (absl::EqualsIgnoreCase(member.key(), key) && member.value().is_string())
      text = member.value().get<std::string>();
  }
  return text;
}

// Looks that the server would refuse are no reason not to play.
v1::Looks LooksOf(const json& info) {
  v1::Looks looks;
  std::string color = TextAt(info, "color");
  if (color.size() == 4)
    color = {color[0], color[1], color[1], color[2],
             color[2], color[3], color[3]};
  if (color.size() == 7 && color[0] == '#' &&
      std::all_of(color.begin() + 1, color.end(), absl::ascii_isxdigit)) {
    looks.set_color(color);
  }
  const auto word = [&](const char* key) {
    const std::string text = TextAt(info, key);
    const bool fits =
        text.size() <= 64 && std::ranges::all_of(text, absl::ascii_isprint);
    return fits ? text : "";
  };
  looks.set_head(word("head"));
  looks.set_tail(word("tail"));
  return looks;
}

// Whether the move is sure to end a solo game.
bool IsFatal(const Board& board, Direction move) {
  const bool eats =
      std::ranges::count(board.apples(), Neighbor(board.head(), move)) > 0;
  return !board.IsSafe(move) ||
         (!eats && board.steps_since_apple() + 1 >= board.starve_steps());
}

class Battlesnake final : public client::Bot {
 public:
  explicit Battlesnake(std::shared_ptr<Site> site) : site_(std::move(site)) {
    const std::lock_guard lock(site_->mutex);
    if (site_->idle.empty())
      site_->idle.push_back(std::make_unique<HttpClient>());
    http_ = std::move(site_->idle.back());
    site_->idle.pop_back();
  }
  Battlesnake(const Battlesnake&) = delete;
  Battlesnake& operator=(const Battlesnake&) = delete;

  ~Battlesnake() override {
    const std::lock_guard lock(site_->mutex);
    site_->idle.push_back(std::move(http_));
  }

  void OnBattleTurn(const v1::BattleTurn& turn) override {
    battle_.position = turn.position();
    battle_.seat = turn.seat();
    battle_.news.assign(turn.news().begin(), turn.news().end());
    if (!turn.bots().empty())
      battle_.bots.assign(turn.bots().begin(), turn.bots().end());
  }

  absl::Status OnGameStart(const Board& board,
                           const client::GameStart& start) override {
    solo_.game_id = battle_.game_id = GameId(*site_, board);
    solo_.looks = site_->looks;
    battle_.rules = start.battle_rules.value_or(v1::BattleRules());
    battle_.timeout = site_->options.move_timeout;
    last_move_ = board.heading();
    // As in Battlesnake, the reply does not matter.
    Post(site_->start_url, board).IgnoreError();
    return absl::OkStatus();
  }

  absl::StatusOr<Direction> Move(const Board& board) override {
    const auto asked = std::chrono::steady_clock::now();
    absl::StatusOr<Direction> move = Ask(board);
    if (board.is_battle()) return move;
    solo_.latency =
        absl::IsDeadlineExceeded(move.status())
            ? site_->options.move_timeout
            : std::min(site_->options.move_timeout,
                       std::chrono::duration_cast<milliseconds>(
                           std::chrono::steady_clock::now() - asked));
    return RepeatIfMissed(move, board);
  }

  std::string Shout() const override { return solo_.shout; }

  void OnGameOver(const Board& board) override {
    Post(site_->end_url, board).IgnoreError();
  }

  std::map<std::string, uint64_t> Counters() const override {
    return {{"bad_replies", bad_replies_}, {"late_replies", late_replies_}};
  }

 private:
  absl::StatusOr<std::string> Post(const std::string& url, const Board& board) {
    return http_->Post(url,
                       board.is_battle()
                           ? client::JsonLine(battle_)
                           : SoloRequestJson(solo_, board, site_->options),
                       site_->options.move_timeout);
  }

  absl::StatusOr<Direction> Ask(const Board& board) {
    const absl::StatusOr<std::string> body = Post(site_->move_url, board);
    solo_.shout.clear();
    if (!body.ok()) {
      return absl::Status(body.status().code(),
                          absl::StrCat("/move: ", body.status().message()));
    }
    const json reply = ParseReply(*body);
    solo_.shout =
        std::string(FirstCharacters(TextAt(reply, "shout"), kLongestShout));
    const std::string word = TextAt(reply, "move");
    const std::optional<Direction> move = ParseDirection(word);
    // Results of battles carry over to Battlesnake, which forgives no spelling.
    if (move.has_value() && (!board.is_battle() || word == Name(*move)))
      return *move;
    return absl::UnknownError(absl::StrCat(
        R"(/move: the reply has no "move" of up, right, down or left: )",
        Quoted(*body)));
  }

  // As in Battlesnake, a late or bad reply repeats the last move. If the snake
  // dies of that, the game is forfeited, so that it does not pass for bad play.
  absl::StatusOr<Direction> RepeatIfMissed(
      const absl::StatusOr<Direction>& move, const Board& board) {
    if (move.ok()) {
      last_move_ = *move;
      const bool was_trapped_by_miss =
          !last_miss_.ok() && board.safe_moves().empty() &&
          board.step() - last_miss_step_ <= board.body().size();
      if (was_trapped_by_miss) return last_miss_;
      return last_move_;
    }
    ++(absl::IsDeadlineExceeded(move.status()) ? late_replies_ : bad_replies_);
    last_miss_ = move.status();
    last_miss_step_ = board.step();
    if (IsFatal(board, last_move_)) return last_miss_;
    if (!site_->options.is_muted && site_->misses++ < kMissesShown) {
      std::cerr << absl::StrCat(
          Quoted(site_->url), " missed a move after step ", board.step(),
          ", and repeats its last: ", Printable(last_miss_.message()), "\n");
    }
    return last_move_;
  }

  const std::shared_ptr<Site> site_;
  std::unique_ptr<HttpClient> http_;
  client::MoveRequest battle_;
  SoloRequest solo_;
  Direction last_move_ = Direction::kUp;
  absl::Status last_miss_;
  uint64_t last_miss_step_ = 0;
  uint64_t late_replies_ = 0;
  uint64_t bad_replies_ = 0;
};

}  // namespace

absl::StatusOr<client::CustomBot> OpenBattlesnake(const std::string& url,
                                                  const BotOptions& options) {
  const auto site = std::make_shared<Site>();
  ASSIGN_OR_RETURN(site->start_url, JoinPath(url, "start"));
  ASSIGN_OR_RETURN(site->move_url, JoinPath(url, "move"));
  ASSIGN_OR_RETURN(site->end_url, JoinPath(url, "end"));
  const absl::StatusOr<std::string> body = HttpClient().Get(url, kInfoTimeout);
  if (!body.ok()) {
    return absl::UnavailableError(absl::StrCat("no Battlesnake answers at ",
                                               Quoted(url), ": ",
                                               body.status().message()));
  }
  // Battlesnake's engine asks no more of this reply either.
  const json info = ParseReply(*body);
  if (!info.is_object() && !info.is_null()) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(url), " is not a Battlesnake: it answered no JSON object, but ",
        Quoted(*body)));
  }
  site->url = url;
  site->options = options;
  site->looks = LooksOf(info);
  site->id = RandomId();
  return client::CustomBot{
      .name = "",
      .make = [site] { return std::make_unique<Battlesnake>(site); },
      .looks = site->looks};
}

}  // namespace snakepit::cli
