#include "client/cpp/play.h"

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include "client/cpp/thinking.h"
#include "client/cpp/turn_threads.h"

namespace snakepit::client {
namespace {

// Leaves room for one more answer under gRPC's 4 MiB.
constexpr size_t kFullRequestBytes = size_t{1} << 20;

// A bot's number and a game's index.
using GameKey = std::pair<uint32_t, uint64_t>;

// What the threads of one call share.
class SharedCall {
 public:
  explicit SharedCall(const PlayChannel& channel) : channel_(channel) {}

  void Write(const v1::PlayRequest& request) {
    const std::lock_guard lock(write_mutex_);
    channel_.write(request);
  }

  void Abort(const absl::Status& reason) {
    const std::lock_guard lock(mutex_);
    abort_reason_.Update(reason);
    channel_.cancel();
  }

  void NoteFailure(GameKey key, BotFailure failure) {
    const std::lock_guard lock(mutex_);
    failures_.emplace(key, std::move(failure));
  }

  std::optional<BotFailure> TakeFailure(GameKey key) {
    const std::lock_guard lock(mutex_);
    auto node = failures_.extract(key);
    return node.empty() ? std::nullopt
                        : std::optional(std::move(node.mapped()));
  }

  // Returns how the call ended. Call it only after the workers have ended.
  absl::Status Finish() {
    abort_reason_.Update(channel_.finish());
    return abort_reason_;
  }

 private:
  const PlayChannel& channel_;
  std::mutex write_mutex_;
  std::mutex mutex_;
  absl::Status abort_reason_;
  std::map<GameKey, BotFailure> failures_;
};

// Plays some of one bot's games, on one thread.
class Worker {
 public:
  Worker(const CustomBot& bot, v1::Rules rules, SharedCall& call,
         std::stop_token stop)
      : bot_(bot),
        rules_(std::move(rules)),
        call_(call),
        stop_(std::move(stop)) {}

  // Returns whether to go on.
  bool AnswerAll(const std::vector<v1::Turn>& turns) {
    v1::PlayRequest request;
    size_t bytes = 0;
    for (const v1::Turn& turn : turns) {
      if (stop_.stop_requested()) return false;
      if (const absl::Status status = Answer(turn, request); !status.ok()) {
        if (!stop_.stop_requested()) call_.Abort(status);
        return false;
      }
      if (!request.answers().empty())
        bytes += request.answers().rbegin()->ByteSizeLong();
      if (bytes < kFullRequestBytes) continue;
      call_.Write(std::exchange(request, {}));
      bytes = 0;
    }
    if (!request.answers().empty()) call_.Write(request);
    return true;
  }

  const MoveTimes& move_times() const { return move_times_; }

 private:
  struct OpenGame {
    Board board;
    std::unique_ptr<Bot> bot;
  };

  // An error ends the run.
  absl::Status Answer(const v1::Turn& turn, v1::PlayRequest& request) {
    if (turn.has_start()) {
      games_.emplace(
          turn.game(),
          OpenGame{Board(rules_, turn.start(), turn.game()), bot_.make()});
    }
    const auto found = games_.find(turn.game());
    if (found == games_.end())
      return absl::DataLossError("a turn came for no open game");
    auto& [board, bot] = found->second;
    if (turn.has_delta()) {
      if (absl::Status status = board.Apply(turn.delta()); !status.ok())
        return status;
    }
    if (board.is_over()) {
      bot->OnGameOver(board);
      games_.erase(found);
      return absl::OkStatus();
    }

    v1::Answer& answer = *request.add_answers();
    answer.set_bot(turn.bot());
    answer.set_game(turn.game());
    absl::Status status;
    if (turn.has_start())
      status = StartSafely(*bot, board, {.bot_seed = turn.bot_seed()});
    if (status.ok()) {
      status = ThinkAhead(bot_, *bot, board, stop_, *answer.mutable_moves(),
                          turn.has_start(),
                          bot_.time_moves ? &move_times_ : nullptr);
    }
    for (const auto& [name, value] : bot->Counters()) {
      v1::Counter* const counter = answer.add_counters();
      counter->set_name(name);
      counter->set_value(value);
    }
    if (status.ok() || absl::IsFailedPrecondition(status) ||
        stop_.stop_requested())
      return status;
    answer.set_forfeit(absl::IsDeadlineExceeded(status)
                           ? v1::OUTCOME_TIMEOUT
                           : v1::OUTCOME_BOT_ERROR);
    answer.set_error(LastLine(status.message()));
    call_.NoteFailure({turn.bot(), turn.game()},
                      {std::string(status.message()), board});
    return absl::OkStatus();
  }

  const CustomBot& bot_;
  const v1::Rules rules_;
  SharedCall& call_;
  const std::stop_token stop_;
  std::map<uint64_t, OpenGame> games_;
  MoveTimes move_times_;
};

bool EndsGame(const v1::Turn& turn) {
  return (turn.has_start() ? turn.start().score() : turn.delta().score())
             .outcome() != v1::OUTCOME_IN_PROGRESS;
}

v1::PlayRequest StartOf(const v1::EvaluateRequest& request,
                        const std::vector<Entrant>& entrants) {
  v1::PlayRequest first;
  v1::PlayStart& start = *first.mutable_start();
  for (const Entrant& entrant : entrants) {
    v1::CustomBot* const bot = start.add_bots();
    bot->set_name(entrant.bot.name);
    bot->set_games_at_once(entrant.bot.games_at_once);
  }
  *start.mutable_rules() = request.rules();
  *start.mutable_seeds() = request.seeds();
  start.set_first_index(request.first_index());
  start.set_include_moves(request.include_moves());
  start.set_include_apple_steps(request.include_apple_steps());
  start.set_include_running_summary(true);
  return first;
}

}  // namespace

absl::Status PlayOver(const PlayChannel& channel,
                      const v1::EvaluateRequest& request,
                      const std::vector<Entrant>& entrants,
                      std::vector<RunCollector>& collectors,
                      const std::stop_token& stop) {
  SharedCall call(channel);
  std::stop_source give_up;
  const std::stop_callback on_stop(stop, [&] { give_up.request_stop(); });
  // Both by the bot's number.
  std::multimap<uint32_t, Worker> workers;
  std::map<uint32_t, TurnThreads<v1::Turn>> teams;
  size_t summaries = 0;

  call.Write(StartOf(request, entrants));
  for (v1::PlayResponse response; channel.read(response);) {
    for (v1::Turn& turn : *response.mutable_turns()) {
      const bool is_last = EndsGame(turn);
      if (const auto team = teams.find(turn.bot()); team != teams.end())
        team->second.Assign(std::move(turn), is_last);
    }
    for (auto& [bot, team] : teams) team.HandOut();
    const uint32_t bot = response.results_bot();
    if (!response.has_results() || bot >= entrants.size()) continue;
    if (response.results().has_run()) {
      teams.try_emplace(bot, entrants[bot].bot, [&] {
        const auto added = workers.emplace(
            bot, Worker(entrants[bot].bot, response.results().run().rules(),
                        call, give_up.get_token()));
        return std::bind_front(&Worker::AnswerAll, &added->second);
      });
    }
    summaries += response.results().has_summary() ? 1 : 0;
    // A failure is told with its game's result, which is what reveals the seed.
    const auto tell_failure = [&](const v1::GameResult& game) {
      const auto failure = call.TakeFailure({bot, game.index()});
      if (failure.has_value() && entrants[bot].observer.on_failure)
        entrants[bot].observer.on_failure(game, *failure);
    };
    if (const absl::Status status =
            collectors[bot].Add(*response.mutable_results(), tell_failure);
        !status.ok()) {
      call.Abort(status);
      break;
    }
  }
  if (summaries < entrants.size()) give_up.request_stop();
  teams.clear();
  for (const auto& [bot, worker] : workers)
    collectors[bot].report().move_times.Add(worker.move_times());
  return call.Finish();
}

absl::Status AnswerTurns(
    const PlayChannel& channel, const CustomBot& bot, const v1::Rules& rules,
    const std::function<void(const BotFailure&)>& on_failure,
    const std::stop_token& stop) {
  SharedCall call(channel);
  std::stop_source give_up;
  const std::stop_callback on_stop(stop, [&] { give_up.request_stop(); });
  std::deque<Worker> workers;
  {
    TurnThreads<v1::Turn> team(bot, [&] {
      workers.emplace_back(bot, rules, call, give_up.get_token());
      return std::bind_front(&Worker::AnswerAll, &workers.back());
    });
    int open_games = 0;
    for (v1::PlayResponse response; channel.read(response);) {
      for (v1::Turn& turn : *response.mutable_turns()) {
        const bool is_last = EndsGame(turn);
        open_games += (turn.has_start() ? 1 : 0) - (is_last ? 1 : 0);
        const auto failure =
            is_last ? call.TakeFailure({0, turn.game()}) : std::nullopt;
        if (failure.has_value() && on_failure) on_failure(*failure);
        team.Assign(std::move(turn), is_last);
      }
      team.HandOut();
    }
    if (open_games > 0) give_up.request_stop();
  }
  return call.Finish();
}

}  // namespace snakepit::client
