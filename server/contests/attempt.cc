#include "server/contests/attempt.h"

#include <algorithm>
#include <string>
#include <utility>

#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {

absl::Status CheckCanPlay(const ResolvedBot& bot, const Setup& setup) {
  ASSIGN_OR_RETURN(Match match, Match::Start(setup, /*seed=*/1, {}));
  return match.SeatPlayer(bot);
}

Attempt::Attempt(Scorebook& book, const Environment& environment,
                 std::optional<ResolvedBot> built_in, uint32_t games_at_once,
                 Resources resources)
    : book_(book),
      environment_(environment),
      built_in_(std::move(built_in)),
      games_at_once_(std::clamp(games_at_once, 1U, kMaxOpenGames)),
      resources_(std::move(resources)) {}

EvaluationSpec Attempt::BuiltInSpec(Seeds seeds) const {
  return {.setup = *book_.settings().solo,
          .bot = *built_in_,
          .seeds = std::move(seeds),
          .threads = 1,
          .recording = {.moves = true},
          .max_moves = environment_.limits.max_moves};
}

CustomRun::Spec Attempt::CustomSpec(Seeds seeds) {
  return {.setup = *book_.settings().solo,
          .seeds = std::move(seeds),
          .first_index = 0,
          .games_at_once = {games_at_once_},
          .recording = {.moves = true},
          .max_moves = kNoLimit,
          .move_timeout = book_.terms()->move_timeout,
          .warm_up = kWarmUp,
          .on_result = std::bind_front(&Attempt::NoteResult, this)};
}

absl::Status Attempt::Reserve() {
  const Setup& setup = *book_.settings().solo;
  // Any seeds take as much memory as the entry's own.
  ASSIGN_OR_RETURN(Seeds seeds, Seeds::Given({{1, book_.settings().games}}));
  if (built_in_.has_value()) {
    RETURN_IF_ERROR(CheckCanPlay(*built_in_, setup));
    return resources_.memory.Resize(
        EvaluationBytes(BuiltInSpec(std::move(seeds)), /*lanes=*/1));
  }
  RETURN_IF_ERROR(Match::Start(setup, /*seed=*/1, {}).status());
  return resources_.memory.Resize(
      CustomRun(CustomSpec(std::move(seeds)), environment_.clock).bytes());
}

absl::Status Attempt::Begin(std::shared_ptr<const Entry> entry) {
  entry_ = std::move(entry);
  book_.SetActive(entry_->id, true);
  const Settings& settings = book_.settings();
  ASSIGN_OR_RETURN(const std::vector<GameRecord> played,
                   book_.ReadGames({.entry = entry_->id}));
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
  if (built_in_.has_value()) {
    evaluation_ = Evaluation::Start(BuiltInSpec(std::move(seeds)),
                                    resources_.pool, resources_.wake);
  } else {
    custom_.emplace(CustomSpec(std::move(seeds)), environment_.clock);
  }
  return absl::OkStatus();
}

void Attempt::Hear() {
  if (custom_.has_value()) custom_->set_is_on_hold(false);
}

absl::Status Attempt::Take(uint64_t game, CustomRun::Answer answer) {
  if (built_in_.has_value())
    return InvalidField("answers", "are of no use, since a built-in bot plays");
  return custom_ ? custom_->Take({game, 0}, std::move(answer))
                 : absl::OkStatus();
}

absl::StatusOr<Attempt::Progress> Attempt::Advance(
    absl::FunctionRef<void(CustomRun::Turn)> report, ShouldPause should_stop) {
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

absl::Status Attempt::AdvanceCustom(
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
  uint64_t feed_bytes = 0;
  for (const auto& [index, feed] : open_)
    feed_bytes += 2 * (feed->MoveCount(kPlayer) + feed->MoveCount(kRival));
  return resources_.memory.Resize(custom_->bytes() + feed_bytes);
}

void Attempt::TimeOutOverdue() {
  if (!custom_.has_value() || !custom_->TimeOutOverdue()) return;
  custom_->set_is_on_hold(true);
  resources_.wake();
}

void Attempt::Publish(const CustomRun::Turn& turn) {
  if (turn.is_first) {
    open_[turn.id.game] =
        book_.BeginGame(entry_->Seed(numbers_[turn.id.game]), {entry_->id});
  }
  // Viewers see the last moves only once the game is stored.
  if (turn.game.is_over() || turn.game.score().steps > kMovesPerMessage) return;
  GameFeed& feed = *open_.at(turn.id.game);
  std::vector<std::string> fresh(kMaxSnakes);
  for (int snake = 0; snake < kMaxSnakes; ++snake) {
    fresh[snake] =
        turn.recorded[snake].Letters(feed.MoveCount(snake), kMovesPerMessage);
  }
  feed.Extend(fresh);
}

void Attempt::NoteResult(const GameResult& result) {
  const auto open = open_.extract(result.index);
  GameRecord game =
      (open ? open.mapped() : book_.BeginGame(result.seed, {entry_->id}))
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

absl::Status Attempt::StoreFinished() {
  std::vector<GameRecord> games = std::exchange(finished_, {});
  RETURN_IF_ERROR(book_.Store(games));
  stored_ += games.size();
  return absl::OkStatus();
}

void Attempt::End(const absl::Status& reason, bool loses_open_games) {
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

void Attempt::Stop(const absl::Status& reason) {
  if (ending_.has_value()) return;
  ending_ = reason;
  for (const auto& [index, feed] : std::exchange(open_, {}))
    book_.DropGame(feed->start().id);
  custom_.reset();
  if (evaluation_ != nullptr) std::exchange(evaluation_, nullptr)->Cancel();
  resources_.memory.Force(0);
  book_.SetActive(entry_->id, false);
}

}  // namespace snakepit::contests
