#include "client/cpp/exchange.h"

#include <algorithm>
#include <condition_variable>
#include <iterator>
#include <thread>
#include <vector>

#include "client/cpp/thinking.h"

namespace snakepit::client {
namespace {

// Two such parts, each with one more answer, stay under gRPC's 4 MiB.
constexpr size_t kFullRequestBytes = size_t{1} << 20;

}  // namespace

// Plays some of one bot's games, on a thread of its own.
template <typename Game>
class Exchange<Game>::Worker {
 public:
  using Turn = typename Game::Turn;

  Worker(Exchange& exchange, const Team& team)
      : exchange_(exchange),
        team_(team),
        thread_(std::bind_front(&Worker::Work, this)) {}

  // Only the reading thread touches these two.
  int game_count = 0;
  std::vector<Turn> assigned;

  // Hands over the assigned turns all at once, so that one message can answer
  // them.
  void Deliver() {
    if (assigned.empty()) return;
    {
      const std::lock_guard lock(mutex_);
      std::ranges::move(assigned, std::back_inserter(inbox_));
    }
    assigned.clear();
    wake_.notify_one();
  }

  // Waits until the delivered turns have been worked off, or given up.
  void End() { thread_ = {}; }
  const MoveTimes& move_times() const { return move_times_; }

 private:
  void Work(const std::stop_token& ending) {
    const std::stop_token give_up = exchange_.give_up_.get_token();
    for (absl::Status status; status.ok();) {
      std::unique_lock lock(mutex_);
      if (!wake_.wait(lock, ending, [this] { return !inbox_.empty(); })) break;
      const std::vector<Turn> turns = std::exchange(inbox_, {});
      lock.unlock();
      status = AnswerAll(turns, give_up);
      if (!status.ok() && !give_up.stop_requested()) exchange_.Abort(status);
    }
    games_.clear();
  }

  absl::Status AnswerAll(const std::vector<Turn>& turns,
                         const std::stop_token& give_up) {
    for (const Turn& turn : turns) ++SlotOf(turn).waiting_turns;
    Answers answers;
    size_t bytes = 0;
    for (const Turn& turn : turns) {
      if (give_up.stop_requested()) return absl::CancelledError();
      if (absl::Status status = Answer(turn, give_up, answers); !status.ok())
        return status;
      if (!answers.empty()) bytes += answers.rbegin()->ByteSizeLong();
      if (bytes < kFullRequestBytes) continue;
      exchange_.Send(std::exchange(answers, {}));
      bytes = 0;
    }
    if (!answers.empty()) exchange_.Send(std::move(answers));
    return absl::OkStatus();
  }

  // An error ends the call.
  absl::Status Answer(const Turn& turn, const std::stop_token& give_up,
                      Answers& answers) {
    auto& [game, waiting_turns] = SlotOf(turn);
    if (!game.has_value()) game.emplace(team_.bot);
    if (absl::Status status = game->Follow(team_.rules, turn); !status.ok())
      return status;
    if (Game::IsLast(turn)) {
      games_.erase(turn.game());
      return absl::OkStatus();
    }
    typename Game::Answer& answer = *answers.Add();
    Game::Address(turn, answer);
    // The server has moved on without this answer, and thinking about it would
    // make the next one late too. The blank one shows that the client is awake.
    if (--waiting_turns > 0) return absl::OkStatus();
    absl::Status status = game->Decide(give_up, move_times_, answer);
    if (status.ok() || absl::IsFailedPrecondition(status) ||
        give_up.stop_requested())
      return status;
    answer.set_error(LastLine(status.message()));
    const std::lock_guard lock(exchange_.mutex_);
    exchange_.failures_.emplace(
        std::pair(turn.bot(), turn.game()),
        BotFailure{std::string(status.message()), game->board()});
    return absl::OkStatus();
  }

  struct Slot {
    std::optional<Game> game;
    int waiting_turns = 0;
  };
  Slot& SlotOf(const Turn& turn) { return games_[turn.game()]; }

  Exchange& exchange_;
  const Team& team_;
  std::map<uint64_t, Slot> games_;
  MoveTimes move_times_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<Turn> inbox_;
  std::jthread thread_;  // Last, so that it starts last and ends first.
};

// One bot, and its threads.
template <typename Game>
struct Exchange<Game>::Team {
  const CustomBot bot;
  const typename Game::Rules rules;
  std::deque<Worker> workers = {};
  std::map<uint64_t, Worker*> worker_of_game = {};

  // A game goes to the thread that is least busy when it begins.
  void Assign(typename Game::Turn turn) {
    const auto [entry, is_new] = worker_of_game.try_emplace(turn.game());
    if (is_new) {
      entry->second =
          &*std::ranges::min_element(workers, {}, &Worker::game_count);
      ++entry->second->game_count;
    }
    Worker& worker = *entry->second;
    if (Game::IsLast(turn)) {
      --worker.game_count;
      worker_of_game.erase(entry);
    }
    worker.assigned.push_back(std::move(turn));
  }
};

template <typename Game>
Exchange<Game>::Exchange(const std::stop_token& stop)
    : on_stop_(stop, [this] { give_up_.request_stop(); }) {}

template <typename Game>
Exchange<Game>::~Exchange() = default;

template <typename Game>
void Exchange<Game>::AddBot(uint32_t index, CustomBot bot,
                            typename Game::Rules rules) {
  const uint32_t threads =
      std::clamp(bot.threads, 1U, std::max(bot.games_at_once, 1U));
  std::unique_ptr<Team> team(new Team{std::move(bot), std::move(rules)});
  while (team->workers.size() < threads)
    team->workers.emplace_back(*this, *team);
  teams_.emplace(index, std::move(team));
}

template <typename Game>
void Exchange<Game>::HandOut(Turns& turns) {
  if (teams_.empty() || turns.empty()) return;
  if (gathers_seats()) {
    const std::lock_guard lock(mutex_);
    for (const typename Game::Turn& turn : turns)
      if (!Game::IsLast(turn)) ++awaited_[turn.game()].first;
  }
  for (typename Game::Turn& turn : turns) {
    if (const auto team = teams_.find(turn.bot()); team != teams_.end())
      team->second->Assign(std::move(turn));
  }
  turns.Clear();
  for (const auto& [bot, team] : teams_)
    std::ranges::for_each(team->workers, &Worker::Deliver);
}

// A battle cannot go on before its last answer, so they all travel together.
template <typename Game>
auto Exchange<Game>::Gather(Answers answers) -> Answers {
  Answers whole;
  for (typename Game::Answer& answer : answers) {
    const auto game = awaited_.find(answer.game());
    auto& [missing, held] = game->second;
    held.Add(std::move(answer));
    if (--missing > 0) continue;
    for (typename Game::Answer& each : held) whole.Add(std::move(each));
    awaited_.erase(game);
  }
  return whole;
}

// A message costs far more than an answer. So while one thread writes, the
// others leave their answers to it, for its next message.
template <typename Game>
void Exchange<Game>::Send(Answers answers) {
  std::unique_lock lock(mutex_);
  if (gathers_seats()) answers = Gather(std::move(answers));
  if (answers.empty()) return;
  if (!unsent_.empty() &&
      unsent_.back().SpaceUsedExcludingSelfLong() < kFullRequestBytes) {
    for (typename Game::Answer& answer : answers)
      unsent_.back().Add(std::move(answer));
  } else {
    unsent_.push_back(std::move(answers));
  }
  if (std::exchange(is_writing_, true)) return;
  while (!unsent_.empty()) {
    Answers next = std::move(unsent_.front());
    unsent_.pop_front();
    lock.unlock();
    write_(next);
    lock.lock();
  }
  is_writing_ = false;
}

template <typename Game>
void Exchange<Game>::Abort(const absl::Status& reason) {
  const std::lock_guard lock(mutex_);
  abort_reason_.Update(reason);
  cancel_();
}

template <typename Game>
absl::Status Exchange<Game>::EndBots() {
  for (const auto& [bot, team] : teams_)
    if (!team->worker_of_game.empty()) give_up_.request_stop();
  for (const auto& [bot, team] : teams_)
    std::ranges::for_each(team->workers, &Worker::End);
  return abort_reason_;
}

template <typename Game>
std::optional<BotFailure> Exchange<Game>::TakeFailure(uint32_t bot,
                                                      uint64_t game) {
  const std::lock_guard lock(mutex_);
  auto node = failures_.extract({bot, game});
  return node ? std::optional(std::move(node.mapped())) : std::nullopt;
}

template <typename Game>
std::optional<BotFailure> Exchange<Game>::TakeAnyFailure() {
  const std::lock_guard lock(mutex_);
  if (failures_.empty()) return std::nullopt;
  return std::move(failures_.extract(failures_.begin()).mapped());
}

template <typename Game>
MoveTimes Exchange<Game>::move_times(uint32_t bot) const {
  MoveTimes times;
  if (const auto team = teams_.find(bot); team != teams_.end())
    for (const Worker& worker : team->second->workers)
      times.Add(worker.move_times());
  return times;
}

template class Exchange<OpenSoloGame>;
template class Exchange<OpenBattle>;

}  // namespace snakepit::client
