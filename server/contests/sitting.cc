#include "server/contests/sitting.h"

#include <algorithm>
#include <string>
#include <utility>

#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {

absl::StatusOr<std::shared_ptr<Sitting>> Sitting::Start(
    std::shared_ptr<Scorebook> book, std::shared_ptr<const Entry> entry,
    const std::optional<ResolvedBot>& built_in, uint32_t games_at_once,
    Resources resources) {
  std::shared_ptr<Sitting> sitting(
      new Sitting(std::move(book), std::move(entry), std::move(resources)));
  RETURN_IF_ERROR(sitting->Begin(built_in, games_at_once));
  sitting->book_->SetActive(sitting->entry_id(), true);
  return sitting;
}

Sitting::Sitting(std::shared_ptr<Scorebook> book,
                 std::shared_ptr<const Entry> entry, Resources resources)
    : book_(std::move(book)),
      entry_(std::move(entry)),
      resources_(std::move(resources)) {}

absl::Status Sitting::Begin(const std::optional<ResolvedBot>& built_in,
                            uint32_t games_at_once) {
  const Settings& settings = book_->settings();
  ASSIGN_OR_RETURN(const std::vector<GameRecord> played,
                   book_->ReadGames({.entry = entry_->id}));
  std::vector<bool> is_played(settings.games);
  for (const GameRecord& game : played)
    if (game.number < settings.games) is_played[game.number] = true;
  std::vector<SeedRange> ranges;
  for (uint32_t number = 0; number < settings.games; ++number) {
    if (is_played[number]) continue;
    numbers_.push_back(number);
    const uint64_t seed = entry_->Seed(number);
    ranges.push_back({seed, seed});
  }
  if (numbers_.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(Seeds seeds, Seeds::Given(std::move(ranges)));

  if (built_in.has_value()) {
    EvaluationSpec spec = {.setup = *settings.solo,
                           .bot = *built_in,
                           .seeds = std::move(seeds),
                           .threads = 1,
                           .recording = {.moves = true},
                           .max_moves = book_->limits().max_moves};
    RETURN_IF_ERROR(FitIntoMemory(spec, resources_.memory));
    evaluation_ =
        Evaluation::Start(std::move(spec), resources_.pool, resources_.wake);
    return absl::OkStatus();
  }
  custom_.emplace(CustomRun::Spec{
      .setup = *settings.solo,
      .seeds = std::move(seeds),
      .first_index = 0,
      .games_at_once = {std::clamp(games_at_once, 1U, kMaxOpenGames)},
      .recording = {.moves = true},
      .max_moves = kNoLimit,
      .move_timeout = settings.move_timeout,
      .warm_up = kWarmUp,
      .on_result = [this](const GameResult& result) { NoteResult(result); }});
  return resources_.memory.Resize(custom_->bytes());
}

absl::Status Sitting::Take(uint64_t game, CustomRun::Answer answer) {
  // An answer may have waited for a worker, so it gets some grace. But a client
  // must not gain time by holding up the call.
  constexpr Clock::duration kGrace = std::chrono::seconds(1);
  const std::lock_guard lock(mutex_);
  if (evaluation_ != nullptr)
    return InvalidField("answers", "are of no use, since a built-in bot plays");
  if (!custom_.has_value()) return absl::OkStatus();
  custom_->ForfeitOverdue(Clock::now() - kGrace);
  return custom_->Take({0, game}, std::move(answer));
}

absl::StatusOr<Sitting::Progress> Sitting::Advance(
    absl::FunctionRef<void(CustomRun::Turn)> report, ShouldPause should_stop) {
  const std::lock_guard lock(mutex_);
  Progress progress;
  if (custom_.has_value()) {
    RETURN_IF_ERROR(AdvanceCustom(report, should_stop, progress));
  } else if (evaluation_ != nullptr) {
    ASSIGN_OR_RETURN(const std::vector<GameResult> results,
                     evaluation_->TakeReady());
    for (const GameResult& result : results) NoteResult(result);
    progress.has_more = !results.empty();
  }
  progress.has_stored = !finished_.empty();
  if (const absl::Status status = StoreFinished(); !status.ok()) Stop(status);
  if (stored_ == numbers_.size()) Stop(absl::OkStatus());
  if (!ending_.has_value()) return progress;
  RETURN_IF_ERROR(*ending_);
  progress.has_ended = true;
  return progress;
}

absl::Status Sitting::AdvanceCustom(
    absl::FunctionRef<void(CustomRun::Turn)> report, ShouldPause should_stop,
    Progress& progress) {
  const auto publish = [&](CustomRun::Turn turn) {
    Publish(turn);
    report(std::move(turn));
  };
  do {
    ASSIGN_OR_RETURN(progress.has_more, custom_->Advance(publish));
    while (!custom_->TakeFinished().empty()) progress.has_more = true;
  } while (progress.has_more && !should_stop());
  custom_->StartClocks(Clock::now());
  progress.deadline = custom_->Deadline();
  uint64_t feed_bytes = 0;
  for (const auto& [index, feed] : open_)
    feed_bytes += 2 * (feed->MoveCount(kPlayer) + feed->MoveCount(kRival));
  return resources_.memory.Resize(custom_->bytes() + feed_bytes);
}

void Sitting::TimeOutOverdue() {
  const std::lock_guard lock(mutex_);
  if (custom_.has_value()) custom_->ForfeitOverdue(Clock::now());
}

void Sitting::Publish(const CustomRun::Turn& turn) {
  if (turn.is_first) {
    open_[turn.id.index] =
        book_->BeginGame(entry_->Seed(numbers_[turn.id.index]), {entry_->id});
  }
  // Viewers see the last moves only once the game is stored.
  if (turn.game.is_over() || turn.game.score().steps > kMovesPerMessage) return;
  GameFeed& feed = *open_.at(turn.id.index);
  std::vector<std::string> fresh(kMaxSnakes);
  for (int snake = 0; snake < kMaxSnakes; ++snake) {
    fresh[snake] =
        turn.recorded[snake].Letters(feed.MoveCount(snake), kMovesPerMessage);
  }
  feed.Extend(fresh);
}

void Sitting::NoteResult(const GameResult& result) {
  const auto open = open_.extract(result.index);
  GameRecord game =
      (open ? open.mapped() : book_->BeginGame(result.seed, {entry_->id}))
          ->start();
  game.number = numbers_[result.index];
  game.score = result.score;
  game.moves.clear();
  // A replay must fit in one message.
  if (result.moves[kPlayer].size() <= kMovesPerMessage) {
    for (const MoveLog& moves : result.moves)
      game.moves.push_back(moves.Letters(0, moves.size()));
  }
  finished_.push_back(std::move(game));
}

absl::Status Sitting::StoreFinished() {
  std::vector<GameRecord> games = std::exchange(finished_, {});
  RETURN_IF_ERROR(book_->Store(games));
  stored_ += games.size();
  return absl::OkStatus();
}

void Sitting::End(const absl::Status& reason, bool loses_open_games) {
  const std::lock_guard lock(mutex_);
  if (loses_open_games && custom_.has_value()) {
    custom_->Abandon();
    const auto publish = [&](const CustomRun::Turn& turn) { Publish(turn); };
    // One game's error must not save the others.
    while (custom_->Advance(publish).value_or(true)) continue;
  }
  const absl::Status stored = StoreFinished();
  Stop(reason.ok() ? stored : reason);
  resources_.wake();
}

void Sitting::Stop(const absl::Status& reason) {
  if (ending_.has_value()) return;
  ending_ = reason;
  for (const auto& [index, feed] : std::exchange(open_, {}))
    book_->DropGame(feed->start().id);
  custom_.reset();
  if (evaluation_ != nullptr) std::exchange(evaluation_, nullptr)->Cancel();
  resources_.memory.Force(0);
  book_->SetActive(entry_->id, false);
}

}  // namespace snakepit::contests
