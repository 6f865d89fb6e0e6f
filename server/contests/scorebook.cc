#include "server/contests/scorebook.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/secure_random.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {
namespace {

// The server enters its own bots before anyone else can.
constexpr EntryId kAnchor = 1;

constexpr uint64_t kEntryBytes = 1024;
constexpr uint64_t kStoredSeatBytes = 128;

bool IsSameEntrant(const Entrant& a, const Entrant& b) {
  return absl::EqualsIgnoreCase(a.name, b.name) && a.built_in == b.built_in &&
         a.revision == b.revision;
}

}  // namespace

absl::StatusOr<std::shared_ptr<Scorebook>> Scorebook::Open(
    ContestRecord record, ContestDatabase& database, const Limits& limits,
    Lease memory) {
  std::shared_ptr<Scorebook> book(
      new Scorebook(std::move(record), database, limits, std::move(memory)));
  RETURN_IF_ERROR(book->Load());
  book->UpdateStandings(/*has_time=*/true);
  return book;
}

Scorebook::Scorebook(ContestRecord record, ContestDatabase& database,
                     const Limits& limits, Lease memory)
    : record_(std::move(record)),
      database_(database),
      limits_(limits),
      memory_(std::move(memory)),
      is_closed_(record_.is_closed) {}

absl::Status Scorebook::Load() {
  const std::lock_guard lock(mutex_);
  absl::Status damaged = absl::DataLossError("it is damaged");
  ASSIGN_OR_RETURN(std::vector<Entry> entries,
                   database_.ReadEntries(record_.id));
  for (Entry& entry : entries) {
    if (entry.id != accounts_.size() + 1) return damaged;
    AddEntry(std::make_shared<Entry>(std::move(entry)));
  }
  const size_t seats = settings().ladder ? settings().ladder->seats : 0;
  bool is_intact = true;
  RETURN_IF_ERROR(
      database_.ReadGames(record_.id, {}, [&](const GameRecord& game) {
        is_intact = is_intact && game.seats.size() == seats &&
                    game.entries.size() == std::max<size_t>(seats, 1) &&
                    std::ranges::min(game.entries) > 0 &&
                    std::ranges::max(game.entries) <= accounts_.size();
        if (is_intact) Count(game);
      }));
  if (!is_intact) return damaged;
  for (Account& account : accounts_) RenewFigures(account);
  memory_.Force(HeldBytes());
  return absl::OkStatus();
}

Overview Scorebook::OverviewLocked() const {
  return {is_closed_, rows_, games_, static_cast<uint32_t>(live_.size())};
}

Overview Scorebook::overview() const {
  const std::lock_guard lock(mutex_);
  return OverviewLocked();
}

absl::Status Scorebook::CheckOpen() const {
  const std::optional<int64_t>& closing_time = settings().closing_time;
  if (!overview().is_closed &&
      (!closing_time.has_value() || TimeNow() < *closing_time)) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(
      absl::StrCat("the contest ", Quote(settings().name), " is closed"));
}

uint64_t Scorebook::HeldBytes() const {
  // Rules take more as structures than as a message. A fit of the ratings needs
  // several times as much as its totals.
  const uint64_t bytes = 16 * settings().encoded.size() +
                         accounts_.size() * kEntryBytes + totals_bytes_ +
                         8 * ladder_totals_.bytes();
  if (!database_.is_in_memory()) return bytes;
  const uint64_t seats = settings().ladder ? settings().ladder->seats : 1;
  return bytes + games_ * seats * kStoredSeatBytes + replay_bytes_;
}

absl::Status Scorebook::CheckRoom() {
  const std::lock_guard lock(mutex_);
  return memory_.Resize(HeldBytes() + kEntryBytes);
}

absl::Status Scorebook::Close() {
  const std::lock_guard entering(entry_mutex_);
  if (overview().is_closed) return absl::OkStatus();
  RETURN_IF_ERROR(database_.CloseContest(record_.id));
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  ++version_;
  return absl::OkStatus();
}

absl::Status Scorebook::CheckMayEnter(const Entrant& entrant) {
  constexpr int64_t kDay = int64_t{24} * 60 * 60;
  if (entrant.owner.empty()) return absl::OkStatus();
  const auto found = entries_of_owner_.find(entrant.owner);
  if (found == entries_of_owner_.end() || settings().ladder.has_value()) {
    const Limit rows = {limits_.max_standings_rows,
                        "rows in a contest's standings",
                        "--max-standings-rows"};
    RETURN_IF_ERROR(rows.Check(rows_ + 1));
  }
  const uint32_t most = settings().entries_per_day;
  if (found != entries_of_owner_.end() && found->second.size() >= most) {
    const EntryId oldest = *(found->second.end() - most);
    const int64_t wait =
        accounts_[oldest - 1].row.entry->creation_time + kDay - TimeNow();
    if (wait > 0) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "this contest allows each user ", most,
          most == 1 ? " entry" : " entries", " a day. Your next can begin in ",
          (wait + 59) / 60, " minutes"));
    }
  }
  return memory_.Resize(HeldBytes() + kEntryBytes);
}

absl::StatusOr<std::shared_ptr<const Entry>> Scorebook::Enter(
    const Entrant& entrant) {
  const std::lock_guard entering(entry_mutex_);
  std::unique_lock lock(mutex_);
  Entry entry = {entrant, static_cast<EntryId>(accounts_.size() + 1), TimeNow(),
                 SecureRandomId()};
  const auto earlier = entries_of_owner_.find(entrant.owner);
  if (earlier != entries_of_owner_.end() &&
      (settings().ladder.has_value() || entrant.owner.empty())) {
    for (const EntryId id : earlier->second) {
      const std::shared_ptr<const Entry>& old = accounts_[id - 1].row.entry;
      if (!IsSameEntrant(*old, entrant)) continue;
      if (old->looks == entrant.looks) return old;
      entry = *old;
      entry.looks = entrant.looks;
    }
  }
  if (entry.id > accounts_.size()) {
    RETURN_IF_ERROR(CheckMayEnter(entrant));
  }
  lock.unlock();
  RETURN_IF_ERROR(database_.WriteEntry(record_.id, entry));
  auto shared = std::make_shared<const Entry>(std::move(entry));
  lock.lock();
  ++version_;
  if (shared->id > accounts_.size()) {
    AddEntry(shared);
    RenewFigures(accounts_.back());
  } else {
    accounts_[shared->id - 1].row.entry = shared;
  }
  return shared;
}

void Scorebook::AddEntry(std::shared_ptr<const Entry> entry) {
  std::vector<EntryId>& of_owner = entries_of_owner_[entry->owner];
  if (settings().solo.has_value() && !entry->owner.empty() &&
      !of_owner.empty()) {
    accounts_[of_owner.back() - 1].is_replaced = true;
  } else {
    ++rows_;
  }
  of_owner.push_back(entry->id);
  accounts_.push_back({.row = {std::move(entry)}});
}

absl::StatusOr<Row> Scorebook::RowOf(EntryId id) const {
  const std::lock_guard lock(mutex_);
  if (id == 0 || id > accounts_.size())
    return absl::NotFoundError(absl::StrCat("the contest has no entry ", id));
  return accounts_[id - 1].row;
}

bool Scorebook::IsReplaced(EntryId id) const {
  const std::lock_guard lock(mutex_);
  return accounts_[id - 1].is_replaced;
}

std::vector<Row> Scorebook::HistoryOf(const Entry& entry, size_t count) const {
  const std::lock_guard lock(mutex_);
  if (entry.owner.empty()) return {accounts_[entry.id - 1].row};
  const std::vector<EntryId>& ids = entries_of_owner_.at(entry.owner);
  std::vector<Row> rows;
  for (auto id = ids.rbegin(); id != ids.rend() && rows.size() < count; ++id)
    rows.push_back(accounts_[*id - 1].row);
  return rows;
}

void Scorebook::SetActive(EntryId id, bool is_active) {
  const std::lock_guard lock(mutex_);
  Account& account = accounts_[id - 1];
  account.connections += is_active ? 1 : -1;
  account.row.is_active = account.connections > 0;
  ++version_;
}

std::shared_ptr<GameFeed> Scorebook::BeginGame(uint64_t seed,
                                               std::vector<EntryId> entries) {
  const size_t snakes = settings().solo ? kMaxSnakes : entries.size();
  const std::lock_guard lock(mutex_);
  const GameId id = ++last_game_;
  ++version_;
  return live_[id] = std::make_shared<GameFeed>(
             GameRecord{.id = id,
                        .seed = seed,
                        .entries = std::move(entries),
                        .moves = std::vector<std::string>(snakes)});
}

void Scorebook::DropGame(GameId id) {
  const std::lock_guard lock(mutex_);
  if (const auto game = live_.extract(id)) game.mapped()->Drop();
  ++version_;
}

absl::Status Scorebook::Store(std::span<GameRecord> games) {
  if (games.empty()) return absl::OkStatus();
  for (GameRecord& game : games) {
    game.end_time = TimeNow();
    game.has_replay = !game.moves.empty();
  }
  const absl::StatusOr<uint64_t> replay_bytes =
      database_.AddGames(record_.id, games, limits_.max_replay_mib * kMebibyte);
  if (!replay_bytes.ok()) {
    for (const GameRecord& game : games) DropGame(game.id);
    return replay_bytes.status();
  }
  const std::lock_guard lock(mutex_);
  for (const GameRecord& game : games) {
    Count(game);
    if (const auto live = live_.extract(game.id)) live.mapped()->End(game);
  }
  // Solo games that are stored together are of one entry.
  RenewFigures(accounts_[games.front().entries.front() - 1]);
  replay_bytes_ = *replay_bytes;
  memory_.Force(HeldBytes());
  ++version_;
  return absl::OkStatus();
}

void Scorebook::Count(const GameRecord& game) {
  ++games_;
  last_game_ = std::max(last_game_, game.id);
  if (settings().solo.has_value()) {
    Account& account = accounts_[game.entries.front() - 1];
    ++account.row.games;
    totals_bytes_ -= account.totals.bytes();
    account.totals.Add(game.score);
    totals_bytes_ += account.totals.bytes();
    return;
  }
  std::vector<Placing> placings(game.seats.size());
  for (size_t seat = 0; seat < placings.size(); ++seat)
    placings[seat] = {game.entries[seat], game.seats[seat].place};
  for (size_t seat = 0; seat < placings.size(); ++seat) {
    const battle::MissedMoves& missed = game.seats[seat].missed;
    Row& row = accounts_[game.entries[seat] - 1].row;
    ++row.games;
    row.record.Add(placings[seat].place, placings);
    row.missed_moves += missed.late + missed.failed;
  }
  ladder_totals_.Add(game);
}

void Scorebook::RenewFigures(Account& account) const {
  if (settings().solo.has_value())
    account.row.solo = account.totals.Figures(settings().games);
}

std::vector<std::shared_ptr<const GameFeed>> Scorebook::LiveGames() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<const GameFeed>> games;
  games.reserve(live_.size());
  for (auto game = live_.rbegin(); game != live_.rend(); ++game)
    games.push_back(game->second);
  return games;
}

absl::StatusOr<std::shared_ptr<const GameFeed>> Scorebook::FindFeed(
    GameId id) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto live = live_.find(id); live != live_.end())
      return live->second;
  }
  ASSIGN_OR_RETURN(GameRecord game, ReadReplay(id));
  auto feed = std::make_shared<GameFeed>(
      GameRecord{.id = id, .seed = game.seed, .entries = game.entries});
  feed->End(std::move(game));
  return feed;
}

absl::StatusOr<GameRecord> Scorebook::ReadReplay(GameId id) const {
  if (const std::lock_guard lock(mutex_); live_.contains(id)) {
    return absl::FailedPreconditionError(absl::StrCat(
        "game ", id, " is still being played, so its seed is hidden"));
  }
  ASSIGN_OR_RETURN(GameRecord game, database_.ReadGame(record_.id, id));
  if (!game.has_replay) {
    return absl::FailedPreconditionError(
        absl::StrCat("the moves of game ", id, " are not kept"));
  }
  if (game.moves.size() != (settings().solo ? kMaxSnakes : game.seats.size()))
    return absl::DataLossError(absl::StrCat("game ", id, " is damaged"));
  return game;
}

absl::StatusOr<std::vector<GameRecord>> Scorebook::ReadGames(
    const ContestDatabase::Filter& filter) const {
  std::vector<GameRecord> games;
  RETURN_IF_ERROR(database_.ReadGames(record_.id, filter, [&](GameRecord game) {
    games.push_back(std::move(game));
  }));
  return games;
}

void Scorebook::RenewRatings(bool has_time) {
  constexpr Clock::duration kQuickFit = std::chrono::milliseconds(5);
  // A quick fit is waited for, so that a small ladder's ratings are never old.
  const bool is_small = overview().rows <= 32;
  std::unique_lock fitting(fit_mutex_, std::defer_lock);
  if (is_small) {
    fitting.lock();
  } else if (!fitting.try_lock() ||
             (fit_time_ > kQuickFit &&
              (!has_time || Clock::now() - last_fit_ < 10 * fit_time_))) {
    return;
  }
  const Clock::time_point start = Clock::now();
  std::unique_lock lock(mutex_);
  if (std::exchange(rated_games_, games_) == games_) return;
  const LadderTotals totals = ladder_totals_;
  const auto last = static_cast<EntryId>(accounts_.size());
  lock.unlock();
  std::vector<Rating> ratings =
      totals.Rate(last, kAnchor, settings().ladder->seats);
  last_fit_ = Clock::now();
  fit_time_ = last_fit_ - start;
  lock.lock();
  ratings_ = std::move(ratings);
  ++version_;
}

std::shared_ptr<const Standings> Scorebook::UpdateStandings(bool has_time) {
  if (settings().ladder.has_value()) RenewRatings(has_time);
  const std::lock_guard ranking(standings_mutex_);
  std::unique_lock lock(mutex_);
  if (std::exchange(ranked_version_, version_) == version_) return standings_;
  Standings standings = {OverviewLocked(), {}};
  for (const Account& account : accounts_) {
    if (account.is_replaced) continue;
    Row& row = standings.rows.emplace_back(account.row);
    if (row.entry->id < ratings_.size()) row.rating = ratings_[row.entry->id];
  }
  lock.unlock();
  if (settings().ladder.has_value()) {
    RankLadder(standings.rows, kAnchor);
  } else {
    RankSolo(standings.rows);
  }
  lock.lock();
  return standings_ = std::make_shared<const Standings>(std::move(standings));
}

std::shared_ptr<const Standings> Scorebook::LastStandings() const {
  const std::lock_guard lock(mutex_);
  return standings_;
}

}  // namespace snakepit::contests
