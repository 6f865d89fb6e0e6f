#include "client/cli/serving/served_snake.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <iostream>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/external_bots.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/formats/json_values.h"
#include "snakepit/battle_log.h"

namespace snakepit::cli {
namespace {

using client::Board;
using client::Direction;
using std::chrono::steady_clock;

// A game whose engine has gone never gets its /end.
constexpr std::chrono::minutes kLongestSilence(1);

// Each move is a battle of one turn, from the position.
class BuiltInBattler final : public client::Bot {
 public:
  BuiltInBattler(client::Client client, std::string name,
                 std::set<std::string> maps)
      : client_(std::move(client)),
        name_(std::move(name)),
        maps_(std::move(maps)) {}

  void OnBattleTurn(const v1::BattleTurn& turn) override { turn_ = turn; }

  absl::Status OnGameStart(const Board& /*board*/,
                           const client::GameStart& start) override {
    rules_ = *start.battle_rules;
    // Its hazards are on the board all the same.
    if (!maps_.contains(rules_.map())) rules_.clear_map();
    seed_ = start.bot_seed;
    return absl::OkStatus();
  }

  absl::StatusOr<Direction> Move(const Board& board) override {
    v1::RunBattlesRequest request;
    *request.mutable_rules() = client::RulesFrom(rules_, turn_.position());
    request.mutable_rules()->set_max_turns(1);
    request.mutable_seeds()->add_ranges()->set_first(seed_ + board.step());
    request.set_include_moves(true);
    const auto seat = std::count_if(board.snakes().begin(),
                                    board.snakes().begin() + board.seat(),
                                    std::mem_fn(&client::Snake::is_alive));
    std::vector bots(request.rules().start().snakes_size(),
                     client::BuiltInBot("random"));
    bots[seat] = client::BuiltInBot(name_);
    std::string letter;
    const auto keep = [&](const v1::BattleResult& game) {
      letter = game.seats(static_cast<int>(seat)).moves();
    };
    RETURN_IF_ERROR(
        client_.Battle(bots, request, {.on_game = keep}, InterruptToken())
            .status);
    return ParseDirection(letter).value_or(board.heading());
  }

 private:
  const client::Client client_;
  const std::string name_;
  const std::set<std::string> maps_;
  v1::BattleRules rules_;
  uint64_t seed_ = 0;
  v1::BattleTurn turn_;
};

HttpReply MoveReply(Direction move, const std::string& shout = "") {
  return {.body = client::Dump(
              {{"move", Name(move)},
               {"shout", std::string(FirstCharacters(shout, 256))}})};
}

HttpReply ErrorReply(int status, absl::string_view message) {
  return {status, client::Dump({{"error", std::string(message)}})};
}

// Straight on if that is safe.
HttpReply SafeMoveReply(const Board& board) {
  const std::vector<Direction> safe = board.safe_moves();
  return MoveReply(safe.empty() || board.IsSafe(board.heading())
                       ? board.heading()
                       : safe[0]);
}

void ReportSafeMove(const client::MoveRequest& request,
                    absl::string_view cause) {
  std::cerr << absl::StrCat(
      "Game ", Quoted(request.game_id), ", turn ", request.position.turn(),
      ": a safe move was sent, since ", Printable(cause), "\n");
}

// A request does not say how a snake died, or where it then lay.
absl::Status KeepRemovedSnakes(const v1::BattlePosition& earlier,
                               v1::BattlePosition& position) {
  for (int seat = 0; seat < position.snakes_size(); ++seat) {
    v1::BattleSnake& snake = *position.mutable_snakes(seat);
    if (snake.health() == 0) snake.set_cause(v1::DEATH_CAUSE_SNAKE_COLLISION);
    if (snake.body().empty() && seat < earlier.snakes_size())
      *snake.mutable_body() = earlier.snakes(seat).body();
    if (snake.body().empty())
      return absl::InvalidArgumentError("a snake has no body");
  }
  return absl::OkStatus();
}

v1::BattleTurn TurnOf(const client::MoveRequest& request, uint64_t game) {
  v1::BattleTurn turn;
  turn.set_game(game);
  turn.set_seat(request.seat);
  *turn.mutable_position() = request.position;
  turn.mutable_bots()->Add(request.bots.begin(), request.bots.end());
  turn.mutable_news()->Add(request.news.begin(), request.news.end());
  return turn;
}

}  // namespace

class ServedSnake::Game {
 public:
  Game(const client::CustomBot& bot, uint64_t number)
      : number_(number), thread_([this, &bot](const std::stop_token& stop) {
          Play(*bot.make(), stop);
          is_done_ = true;
        }) {}

  const client::MoveRequest& last_request() const { return last_request_; }
  bool is_done() const { return is_done_; }
  bool is_abandoned() const {
    return steady_clock::now() >
           last_heard_ + last_request_.timeout + kLongestSilence;
  }

  // A request that the bot has not yet begun on is dropped for the new one.
  void Ask(const std::string& call, const client::MoveRequest& request,
           const Respond& respond) {
    last_request_ = request;
    last_heard_ = steady_clock::now();
    const std::lock_guard lock(mutex_);
    next_ = {call, request, respond};
    has_next_.notify_one();
  }

  void End() { thread_.request_stop(); }

 private:
  struct Question {
    std::string call;
    client::MoveRequest request;
    Respond respond;
  };

  std::optional<Question> Await(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    has_next_.wait(lock, stop, [&] { return next_.has_value(); });
    return std::exchange(next_, std::nullopt);
  }

  void Play(client::Bot& bot, const std::stop_token& stop) {
    std::optional<absl::Status> started;
    bool has_failed = false;
    while (const std::optional<Question> question = Await(stop)) {
      const auto& [call, request, respond] = *question;
      v1::BattleTurn turn = TurnOf(request, number_);
      turn.set_is_over(call == "end");
      const Board board(request.rules, turn);
      bot.OnBattleTurn(turn);
      if (turn.is_over())
        return started.has_value() ? bot.OnGameOver(board) : void();
      if (!started.has_value()) {
        const uint32_t seed = std::hash<std::string>()(
            request.game_id + request.snake_ids[request.seat]);
        started = bot.OnGameStart(board, {seed, request.rules});
      }
      if (call == "start") {
        respond({});
        continue;
      }
      const absl::StatusOr<Direction> move =
          started->ok() ? bot.Move(board) : *started;
      respond(move.ok() ? MoveReply(*move, bot.Shout()) : SafeMoveReply(board));
      if (!move.ok() && !absl::IsCancelled(move.status()) &&
          !std::exchange(has_failed, true))
        ReportSafeMove(
            request, absl::StrCat("the bot failed: ", move.status().message()));
    }
  }

  const uint64_t number_;
  client::MoveRequest last_request_;
  steady_clock::time_point last_heard_;
  std::mutex mutex_;
  std::condition_variable_any has_next_;
  std::optional<Question> next_;  // Guarded by mutex_.
  std::atomic<bool> is_done_ = false;
  // Last, so that it ends first.
  std::jthread thread_;
};

absl::StatusOr<client::CustomBot> OpenBuiltInBattler(
    const client::Client& client, const std::string& name) {
  v1::RunBattlesRequest trial;
  trial.mutable_rules()->set_max_turns(1);
  trial.mutable_seeds()->add_ranges()->set_first(0);
  RETURN_IF_ERROR(client.Battle({client::BuiltInBot(name)}, trial).status);
  ASSIGN_OR_RETURN(const auto listed, client.ListMaps());
  std::set<std::string> maps;
  for (const v1::BattleMap& map : listed) maps.insert(map.name());
  return client::CustomBot{.name = name, .make = [=] {
                             return std::make_unique<BuiltInBattler>(
                                 client, name, maps);
                           }};
}

ServedSnake::ServedSnake(client::CustomBot bot, Options options)
    : bot_(std::move(bot)), options_(options) {}

ServedSnake::~ServedSnake() = default;

DefaultReply ServedSnake::Handle(const HttpRequest& request,
                                 const Respond& respond) {
  DropOldGames();
  const std::string call = request.path.substr(request.path.rfind('/') + 1);
  const bool is_turn = call == "start" || call == "move" || call == "end";
  if (is_turn != (request.method == "POST"))
    return {ErrorReply(
        404, "a Battlesnake has GET /, and POST /start, /move and /end")};
  if (!is_turn) {
    return {{.body = client::Dump({{"apiversion", "1"},
                                   {"author", "snakepit"},
                                   {"color", bot_.looks.color()},
                                   {"head", "default"},
                                   {"tail", "default"}})}};
  }
  absl::StatusOr<DefaultReply> reply = HandleTurn(call, request.body, respond);
  if (reply.ok()) return *std::move(reply);
  std::cerr << absl::StrCat(
      "/", call, " was refused: ", Printable(reply.status().message()), "\n");
  return {ErrorReply(400, reply.status().message())};
}

absl::StatusOr<DefaultReply> ServedSnake::HandleTurn(const std::string& call,
                                                     const std::string& body,
                                                     const Respond& respond) {
  ASSIGN_OR_RETURN(client::MoveRequest request, client::ParseTurnRequest(body));
  const std::pair key(request.game_id, request.snake_ids[request.seat]);
  const auto end_game = [&] {
    ended_.push_back(std::move(games_.extract(key).mapped()));
    ended_.back()->End();
  };
  if (games_.contains(key) &&
      (call == "start" ||
       request.position.turn() < games_[key]->last_request().position.turn())) {
    end_game();
  }
  v1::BattlePosition earlier;
  if (games_.contains(key)) {
    earlier = games_[key]->last_request().position;
    ASSIGN_OR_RETURN(
        request, client::ParseTurnRequest(body, &games_[key]->last_request()));
  }
  RETURN_IF_ERROR(KeepRemovedSnakes(earlier, request.position));
  if (call == "end") {
    if (!games_.contains(key)) return DefaultReply();
    games_[key]->Ask(call, request, respond);
    end_game();
    return DefaultReply();
  }
  const Board board(request.rules, TurnOf(request, 0));
  if (!board.snakes()[board.seat()].is_alive())
    return absl::InvalidArgumentError(
        R"("you" is not alive in "board.snakes")");
  DefaultReply fallback = {call == "move" ? SafeMoveReply(board) : HttpReply()};
  // An ended game lasts a moment longer, or until its bot gives up a move.
  const bool is_full = games_.size() >= options_.most_games ||
                       ended_.size() > options_.most_games;
  if (!games_.contains(key) && is_full) {
    if (call == "move") ReportSafeMove(request, "--max-games are being played");
    return fallback;
  }
  if (!games_.contains(key))
    games_[key] = std::make_unique<Game>(bot_, games_begun_++);
  games_[key]->Ask(call, request, respond);
  fallback.after =
      std::max(request.timeout - options_.latency, request.timeout / 2);
  if (call == "move")
    fallback.on_sent = [request] {
      ReportSafeMove(request, "the bot was late");
    };
  return fallback;
}

void ServedSnake::DropOldGames() {
  for (auto& [key, game] : games_) {
    if (!game->is_abandoned()) continue;
    game->End();
    ended_.push_back(std::move(game));
  }
  std::erase_if(games_,
                [](const auto& entry) { return entry.second == nullptr; });
  std::erase_if(ended_, [](const auto& game) { return game->is_done(); });
}

}  // namespace snakepit::cli
