#include "server/contests/scorebook.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {
namespace {

// What is reserved for an entry or a game before it is let in.
constexpr uint64_t kRoomToGrow = 1024;

}  // namespace

absl::StatusOr<std::unique_ptr<Scorebook>> Scorebook::Open(
    ContestRecord record, const Environment& environment) {
  if (record.rules_version != record.settings.RulesVersion()) {
    return absl::FailedPreconditionError(
        absl::StrCat("it has version ", record.rules_version,
                     " of the rules, but this server plays version ",
                     record.settings.RulesVersion()));
  }
  Terms terms = std::exchange(record.terms, {});
  auto book = absl::WrapUnique(new Scorebook(std::move(record), environment));
  RETURN_IF_ERROR(book->Load(std::move(terms)));
  return book;
}

Scorebook::Scorebook(ContestRecord record, const Environment& environment)
    : record_(std::move(record)),
      environment_(environment),
      memory_(environment.memory),
      is_closed_(record_.is_closed),
      entries_(record_.settings),
      ratings_(std::make_shared<std::vector<FieldRating>>()) {}

bool Scorebook::IsIntact(const GameRecord& game) const {
  const size_t seats = game.final != 0     ? 2
                       : settings().ladder ? settings().ladder->seats
                                           : 0;
  return game.seats.size() == seats && game.final <= finals_.size() &&
         game.entries.size() == std::max<size_t>(seats, 1) &&
         std::ranges::all_of(game.entries, [&](EntryId id) {
           mutex_.AssumeHeld();
           return entries_.CheckHas(id).ok() &&
                  (game.final == 0 || finals_[game.final - 1].Has(id));
         });
}

absl::Status Scorebook::Load(Terms terms) {
  const MutexLock lock(mutex_);
  absl::Status damaged = absl::DataLossError("it is damaged");
  ContestDatabase& database = environment_.database;
  Amendment stored = {.terms = std::move(terms)};
  ASSIGN_OR_RETURN(stored.entries, database.ReadEntries(record_.id));
  for (size_t i = 0; i < stored.entries.size(); ++i)
    if (stored.entries[i].id != i + 1) return damaged;
  ASSIGN_OR_RETURN(const auto barred, database.ReadBarred(record_.id));
  stored.barred.emplace(barred.begin(), barred.end());
  entries_.Amend(stored);
  ASSIGN_OR_RETURN(const auto finals, database.ReadFinals(record_.id));
  for (const FinalRecord& final : finals) {
    const std::set<EntryId> ids(final.entries.begin(), final.entries.end());
    if (final.number != finals_.size() + 1 || final.games == 0 ||
        !settings().ladder ||
        ids.size() < std::max<size_t>(final.entries.size(), 2) ||
        ids.contains(0) || *ids.rbegin() > entries_.last_id())
      return damaged;
    finals_.emplace_back(final);
  }
  bool is_intact = true;
  RETURN_IF_ERROR(
      database.ReadGames(record_.id, {}, [&](const GameRecord& game) {
        mutex_.AssumeHeld();
        is_intact = is_intact && IsIntact(game);
        if (is_intact) Count(game);
      }));
  if (!is_intact) return damaged;
  for (EntryId id = 1; id <= entries_.last_id(); ++id)
    entries_.RenewFigures(id);
  memory_.Force(HeldBytes());
  return absl::OkStatus();
}

std::shared_ptr<const Terms> Scorebook::terms() const {
  const MutexLock lock(mutex_);
  return entries_.terms();
}

Overview Scorebook::OverviewLocked() const {
  return {is_closed_, entries_.rows(), games_,
          static_cast<uint32_t>(live_.size())};
}

Overview Scorebook::overview() const {
  const MutexLock lock(mutex_);
  return OverviewLocked();
}

absl::Status Scorebook::CheckExists() const {
  return is_deleted_ ? absl::NotFoundError("the contest has been deleted")
                     : absl::OkStatus();
}

absl::Status Scorebook::CheckOpen() const {
  if (!overview().is_closed &&
      environment_.date() < terms()->closing_time.value_or(INT64_MAX))
    return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("the contest ", Quote(terms()->name), " is closed"));
}

uint64_t Scorebook::HeldBytes() const {
  constexpr uint64_t kStoredSeatBytes = 128;
  // A fit of the ratings holds several numbers for each two entries.
  constexpr uint64_t kPairBytes = 96;
  const uint64_t rated = settings().ladder ? entries_.last_id() : 0;
  // Rules take more as structures than as a message.
  uint64_t bytes = 16 * entries_.terms()->encoded.size() + entries_.bytes() +
                   8 * ladder_totals_.bytes() + rated * rated * kPairBytes;
  for (const Final& final : finals_) bytes += final.bytes();
  if (!environment_.database.is_in_memory()) return bytes;
  const uint64_t seats = settings().ladder ? settings().ladder->seats : 1;
  return bytes + games_ * seats * kStoredSeatBytes + replay_bytes_;
}

absl::Status Scorebook::CheckRoom() {
  const MutexLock lock(mutex_);
  return memory_.Resize(HeldBytes() + kRoomToGrow);
}

std::string Scorebook::MakeSecret() const {
  return absl::StrFormat("%016x%016x", environment_.random(),
                         environment_.random());
}

absl::StatusOr<std::shared_ptr<const Entry>> Scorebook::Enter(
    const Entrant& entrant) {
  if (!CheckOpen().ok()) return FindInClosed(entrant);
  if (entrant.is_held())
    return absl::FailedPreconditionError(
        "held_for is for a running final, and there is none");
  MutexLock lock(mutex_);
  Entry entry;
  if (const Entry* const earlier = entries_.FindEarlier(entrant)) {
    RETURN_IF_ERROR(entries_.CheckNotRemoved(earlier->id));
    RETURN_IF_ERROR(entries_.CheckNotReplaced(earlier->id));
    if (earlier->looks == entrant.looks)
      return entries_.RowOf(earlier->id).entry;
    entry = *earlier;
    entry.looks = entrant.looks;
  } else {
    const int64_t date = environment_.date();
    RETURN_IF_ERROR(entries_.CheckMayAdd(entrant, environment_.limits, date));
    if (!entrant.owner.empty()) {
      RETURN_IF_ERROR(memory_.Resize(HeldBytes() + kRoomToGrow));
    }
    entry = {entrant, entries_.last_id() + 1, date, MakeSecret()};
  }
  lock.unlock();
  const Amendment change = {.entries = {entry}};
  RETURN_IF_ERROR(environment_.database.Amend(record_.id, change));
  lock.lock();
  entries_.Amend(change);
  ++version_;
  return entries_.RowOf(entry.id).entry;
}

absl::StatusOr<Row> Scorebook::RowOf(EntryId id) const {
  const MutexLock lock(mutex_);
  RETURN_IF_ERROR(entries_.CheckHas(id));
  return entries_.RowOf(id);
}

std::vector<Row> Scorebook::HistoryOf(const Entry& entry, size_t count) const {
  const MutexLock lock(mutex_);
  return entries_.HistoryOf(entry, count);
}

void Scorebook::SetActive(EntryId id, bool is_active) {
  const MutexLock lock(mutex_);
  entries_.SetActive(id, is_active);
  ++version_;
}

std::shared_ptr<GameFeed> Scorebook::BeginGame(uint64_t seed,
                                               std::vector<EntryId> entries,
                                               uint32_t final) {
  const size_t snakes = settings().solo ? kMaxSnakes : entries.size();
  const MutexLock lock(mutex_);
  const GameId id = ++last_game_;
  ++version_;
  return live_[id] = std::make_shared<GameFeed>(
             GameRecord{.id = id,
                        .seed = seed,
                        .entries = std::move(entries),
                        .moves = std::vector<std::string>(snakes),
                        .final = final});
}

void Scorebook::DropGame(GameId id) {
  const MutexLock lock(mutex_);
  if (const auto game = live_.extract(id)) game.mapped()->Drop();
  ++version_;
}

absl::Status Scorebook::Store(std::span<GameRecord> games) {
  if (games.empty()) return absl::OkStatus();
  for (GameRecord& game : games) {
    game.end_time = environment_.date();
    game.has_replay = !game.moves.empty();
  }
  const absl::StatusOr<uint64_t> replay_bytes = environment_.database.AddGames(
      record_.id, games, environment_.limits.max_replay_mib * kMebibyte);
  if (!replay_bytes.ok()) {
    for (const GameRecord& game : games) DropGame(game.id);
    return replay_bytes.status();
  }
  const MutexLock lock(mutex_);
  for (const GameRecord& game : games) {
    Count(game);
    if (const auto live = live_.extract(game.id)) live.mapped()->End(game);
  }
  // Solo games that are stored together are of one entry.
  entries_.RenewFigures(games.front().entries.front());
  replay_bytes_ = *replay_bytes;
  memory_.Force(HeldBytes());
  ++version_;
  return absl::OkStatus();
}

void Scorebook::Count(const GameRecord& game) {
  ++games_;
  last_game_ = std::max(last_game_, game.id);
  if (game.final != 0) {
    finals_[game.final - 1].Count(game);
  } else if (entries_.Count(game)) {
    ladder_totals_.Add(game);
    ++totals_version_;
  }
}

std::vector<std::shared_ptr<const GameFeed>> Scorebook::LiveGames() const {
  const MutexLock lock(mutex_);
  std::vector<std::shared_ptr<const GameFeed>> games;
  games.reserve(live_.size());
  for (auto game = live_.rbegin(); game != live_.rend(); ++game)
    games.push_back(game->second);
  return games;
}

absl::StatusOr<std::shared_ptr<const GameFeed>> Scorebook::FindFeed(
    GameId id) const {
  {
    const MutexLock lock(mutex_);
    if (const auto live = live_.find(id); live != live_.end())
      return live->second;
  }
  ASSIGN_OR_RETURN(GameRecord game, ReadWithMoves(id));
  GameRecord start = game;
  start.moves.clear();
  auto feed = std::make_shared<GameFeed>(std::move(start));
  feed->End(std::move(game));
  return feed;
}

absl::StatusOr<GameRecord> Scorebook::ReadReplay(GameId id) const {
  ASSIGN_OR_RETURN(GameRecord game, ReadWithMoves(id));
  if (!IsSealed(game)) return game;
  return absl::FailedPreconditionError(absl::StrCat(
      "the seed of game ", id,
      " is hidden until its final is over, since others play it too"));
}

absl::StatusOr<GameRecord> Scorebook::ReadWithMoves(GameId id) const {
  if (const MutexLock lock(mutex_); live_.contains(id)) {
    return absl::FailedPreconditionError(absl::StrCat(
        "game ", id, " is still being played, so its seed is hidden"));
  }
  ASSIGN_OR_RETURN(GameRecord game,
                   environment_.database.ReadGame(record_.id, id));
  if (!game.has_replay) {
    return absl::FailedPreconditionError(
        game.final != 0 && game.turns == 0
            ? absl::StrCat("game ", id, " was forfeited, and has no moves")
            : absl::StrCat("the moves of game ", id, " are not kept"));
  }
  if (game.moves.size() != (settings().solo ? kMaxSnakes : game.seats.size()))
    return absl::DataLossError(absl::StrCat("game ", id, " is damaged"));
  return game;
}

absl::StatusOr<std::vector<GameRecord>> Scorebook::ReadGames(
    const ContestDatabase::Filter& filter) const {
  std::vector<GameRecord> games;
  RETURN_IF_ERROR(environment_.database.ReadGames(
      record_.id, filter,
      [&](GameRecord game) { games.push_back(std::move(game)); }));
  return games;
}

void Scorebook::RenewRatings() {
  MutexLock lock(mutex_);
  if (!settings().ladder.has_value() || rated_version_ == totals_version_)
    return;
  const LadderTotals totals = ladder_totals_;
  const EntryId last = entries_.last_id();
  const uint64_t version = totals_version_;
  lock.unlock();
  auto ratings = std::make_shared<std::vector<FieldRating>>(
      totals.Rate(last, settings().ladder->seats));
  lock.lock();
  // Another reader may have been quicker, with later games.
  if (version <= rated_version_) return;
  rated_version_ = version;
  ratings_ = std::move(ratings);
  ++version_;
}

std::shared_ptr<const Standings> Scorebook::UpdateStandings(bool has_time) {
  // Their ratings take a few milliseconds to fit.
  constexpr uint32_t kMostQuickRows = 64;
  const Overview before = overview();
  if (has_time || before.is_closed || before.rows <= kMostQuickRows)
    RenewRatings();

  MutexLock lock(mutex_);
  if (is_closed_ != before.is_closed) {
    lock.unlock();
    return UpdateStandings(has_time);
  }
  if (ranked_version_ == version_) return standings_;
  auto standings = std::make_shared<Standings>(
      Standings{OverviewLocked(), entries_.StandingRows()});
  for (const Final& final : finals_) {
    standings->finals.push_back(final.Rank(entries_));
    if (final.is_running()) standings->finals.back().waits_until = waits_until_;
  }
  const Ratings ratings = ratings_;
  const uint64_t version = version_;
  lock.unlock();
  if (settings().ladder.has_value()) {
    RankLadder(standings->rows, *ratings);
  } else {
    RankSolo(standings->rows, settings().games);
  }
  lock.lock();
  if (version > ranked_version_) {
    ranked_version_ = version;
    standings_ = std::move(standings);
  }
  return standings_;
}

std::shared_ptr<const Standings> Scorebook::LastStandings() const {
  const MutexLock lock(mutex_);
  return standings_;
}

}  // namespace snakepit::contests
