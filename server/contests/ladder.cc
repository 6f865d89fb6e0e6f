#include "server/contests/ladder.h"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit::contests {
namespace {

template <typename Value>
std::vector<EntryId> KeysOf(const std::map<EntryId, Value>& by_id) {
  std::vector<EntryId> ids;
  ids.reserve(by_id.size());
  for (const auto& [id, value] : by_id) ids.push_back(id);
  return ids;
}

void Tell(Ladder::Player& player, Ladder::News news) {
  if (player.ending.has_value()) return;
  player.inbox.push_back(std::move(news));
  player.resources.wake();
}

// What a match refers to, which its bots may need after the ladder is gone.
struct MatchParts {
  battle::Rules rules;
  std::vector<std::shared_ptr<const battle::ResolvedBot>> bots = {};
};

}  // namespace

absl::StatusOr<std::shared_ptr<Ladder>> Ladder::Open(
    std::unique_ptr<Scorebook> book, const Environment& environment) {
  std::shared_ptr<Ladder> ladder(new Ladder(std::move(book), environment));
  RETURN_IF_ERROR(ladder->Prepare());
  return ladder;
}

Ladder::Ladder(std::unique_ptr<Scorebook> book, const Environment& environment)
    : Contest(std::move(book), environment),
      house_lanes_(std::make_shared<Lanes>(environment.workers,
                                           environment.workers.size())),
      matchmaker_(this->book().settings().ladder->seats, {},
                  environment.random()) {}

absl::Status Ladder::Prepare() {
  last_play_ = environment().clock.now();
  const auto play = [weak = weak_from_this()](const WorkerPool::TimeSlice&) {
    if (const auto alive = weak.lock()) alive->PlayReadyTurns();
    return WorkerPool::Next::kDone;
  };
  // The move timeout changes only while there are no games.
  if (games_.empty()) {
    matches_.emplace(environment().clock, book().terms()->move_timeout,
                     std::bind_front(&Ladder::Follow, this),
                     [&queue = environment().queue, key = this, play] {
                       queue.Post(key, play);
                     });
  }
  for (const std::string& name : book().settings().built_in) {
    // This release may lack the bot, or have a revision that a closed ladder
    // cannot take. What it has played then stands.
    absl::StatusOr<battle::ResolvedBot> bot = battle::ResolveBot(name);
    if (!bot.ok()) continue;
    const auto entry = book().Enter(HouseEntrant(*bot));
    if (absl::IsFailedPrecondition(entry.status())) continue;
    RETURN_IF_ERROR(entry.status());
    house_bots_[(*entry)->id] =
        std::make_shared<battle::ResolvedBot>(*std::move(bot));
    matchmaker_.AddBuiltIn((*entry)->id);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Ladder::Player>> Ladder::Join(
    const Entrant& entrant, std::optional<battle::ResolvedBot> built_in,
    uint64_t games, Resources resources) {
  RETURN_IF_ERROR(CheckTakesEntries());
  if (house_bots_.empty() && !book().RunningFinal()) {
    return absl::FailedPreconditionError(
        "this server has none of the ladder's built-in bots");
  }
  size_t bot_bytes = built_in.has_value() ? built_in->memory_bytes : 0;
  for (const auto& [id, bot] : house_bots_)
    bot_bytes = std::max(bot_bytes, bot->memory_bytes);
  // The viewers' copy of the moves is as large as the result's.
  const battle::Rules& rules = *book().settings().ladder;
  RETURN_IF_ERROR(
      resources.memory.Resize(battle::MatchBytes(rules, true, bot_bytes) +
                              battle::ResultBytes(rules, true)));
  // Nothing fails after this, so a refused call changes nothing.
  ASSIGN_OR_RETURN(const auto entry, book().Enter(entrant));

  if (players_.contains(entry->id)) {
    Leave(*players_.at(entry->id),
          absl::AbortedError(absl::StrCat("another client has joined as ",
                                          Quote(entry->name))));
  }
  auto player = players_[entry->id] = std::shared_ptr<Player>(new Player{
      entry->id,
      built_in ? std::make_shared<battle::ResolvedBot>(*std::move(built_in))
               : nullptr,
      std::make_shared<Lanes>(resources.pool, 1), std::move(resources),
      games == 0 ? kNoLimit : games});
  matchmaker_.Arrive(entry->id, entry->owner, environment().clock.now());
  matchmaker_.SetAnswering(entry->id, player->built_in != nullptr);
  book().SetActive(entry->id, true);
  has_changed_ = true;
  if (book().terms()->one_entry_each) DismissUnwelcome();
  return player;
}

void Ladder::DismissUnwelcome() {
  has_changed_ = true;
  for (const EntryId id : KeysOf(players_)) {
    if (const absl::Status may_play = book().CheckMayPlay(id); !may_play.ok())
      Leave(*players_.at(id), may_play);
  }
}

absl::Status Ladder::StartFinal(const std::string& organizer,
                                const FinalPlan& plan) {
  RETURN_IF_ERROR(CatchUp());
  RETURN_IF_ERROR(book().StartFinal(organizer, plan));
  for (auto& [id, game] : games_) {
    game.counts = false;
    book().DropGame(id);
  }
  const auto final = book().RunningFinal();
  for (const EntryId id : KeysOf(players_)) {
    const bool is_in = std::ranges::count(final->entries, id) > 0;
    Tell(*players_.at(id), {.notice = is_in ? "The ladder has closed, and its "
                                              "final begins. Stay connected."
                                            : "The ladder has closed, and this "
                                              "entry is not in its final."});
    if (!is_in) Leave(*players_.at(id), absl::OkStatus());
  }
  has_changed_ = true;
  return Prepare();
}

std::optional<Ladder::News> Ladder::TakeNews(Player& player) {
  if (player.inbox.empty()) return std::nullopt;
  News news = std::move(player.inbox.front());
  player.inbox.pop_front();
  if (news.ends_game && !player.ending.has_value()) {
    player.game = 0;
    if (news.result != nullptr && --player.games_left == 0) {
      Dismiss(player, absl::OkStatus());
    } else if (!player.is_silent) {
      OfferForPairing(player);
    }
  }
  return news;
}

void Ladder::OfferForPairing(const Player& player) {
  assert(player.game == 0 && !player.ending.has_value());
  has_changed_ = true;
  const bool rests = book().RowOf(player.entry)->games >= kGamesBeforeRests;
  matchmaker_.Free(player.entry, environment().clock.now(),
                   rests ? kRest : TurnClock::Duration());
}

void Ladder::Hear(Player& player) {
  if (player.ending.has_value()) return;
  if (std::exchange(player.is_silent, false) && player.game == 0)
    OfferForPairing(player);
}

absl::Status Ladder::Take(Player& player, TurnId id, uint32_t turn,
                          battle::Answer answer) {
  if (id.game != player.game || !games_.contains(id.game) ||
      player.ending.has_value())
    return absl::OkStatus();
  if (id.player != player.seat) {
    return InvalidField(
        "answers.seat",
        absl::StrCat("is ", id.player, ", but this entry has seat ",
                     player.seat));
  }
  matchmaker_.SetAnswering(player.entry, true);
  return matches_->Take(id, turn, std::move(answer));
}

void Ladder::PlayReadyTurns() {
  // Games that nobody waits for could keep this busy, so each moves only once.
  for (size_t left = games_.size(); left > 0 && matches_->PlayNext(); --left)
    continue;
}

void Ladder::Dismiss(Player& player, const absl::Status& reason) {
  if (player.ending.has_value()) return;
  player.ending = reason;
  matchmaker_.Depart(player.entry);
  book().SetActive(player.entry, false);
  player.resources.wake();
  const EntryId id = player.entry;  // The next line may destroy the player.
  players_.erase(id);
}

void Ladder::Leave(Player& player, const absl::Status& reason) {
  if (player.ending.has_value()) return;
  // A student must not lose a game because the organizer has stopped.
  const auto game = games_.find(player.game);
  if (game != games_.end() && book().RowOf(player.entry)->entry->is_held()) {
    game->second.counts = false;
    book().DropGame(player.game);
  }
  matches_->Leave({player.game, player.seat});
  Dismiss(player, reason);
}

void Ladder::EndPlay(const absl::Status& reason) {
  matches_->DropAll();
  for (const auto& [id, game] : std::exchange(games_, {})) book().DropGame(id);
  while (!players_.empty()) Dismiss(*players_.begin()->second, reason);
}

bool Ladder::PlayOn() {
  const std::shared_ptr<const FinalRecord> final = book().RunningFinal();
  if (final == nullptr && book().overview().is_closed)
    EndPlay(absl::OkStatus());
  if (final == nullptr && players_.empty() && games_.empty()) return false;
  for (const TurnId late : matches_->TimeOutOverdue()) {
    Player& player = *games_.at(late.game).players[late.player];
    player.is_silent = true;
    matchmaker_.SetAnswering(player.entry, false);
  }
  PlayReadyTurns();
  if (final != nullptr) {
    PlayFinal(*final);
    return true;
  }
  absl::Status may_pair = book().CheckOpen();
  may_pair.Update(book().CheckRoom());
  if (!may_pair.ok()) {
    for (const EntryId id : KeysOf(players_))
      if (Player& player = *players_.at(id); player.game == 0)
        Dismiss(player, may_pair);
  }
  // When a crowd joins, hundreds of games of a bot that searches would crawl.
  // So while the server's bots are behind, players meet each other.
  const int room = 4 * (environment().workers.size() + 1) -
                   static_cast<int>(house_lanes_->backlog());
  for (std::vector<EntryId>& entries :
       matchmaker_.Pair(environment().clock.now(), room))
    BeginGame(environment().random(), std::move(entries), /*final=*/0);
  return true;
}

std::set<EntryId> Ladder::FreeEntries() const {
  std::set<EntryId> free;
  for (const auto& [id, bot] : house_bots_) free.insert(id);
  for (const auto& [id, player] : players_)
    if (player->game == 0 && !player->is_silent) free.insert(id);
  // One that has joined anew may still sit in a game that it left.
  for (const auto& [id, game] : games_)
    for (const EntryId entry : game.feed->start().entries) free.erase(entry);
  return free;
}

void Ladder::PlayFinal(const FinalRecord& final) {
  using std::chrono::seconds;
  constexpr size_t kMostForfeitsAtOnce = 256;
  const TurnClock::Time now = environment().clock.now();
  const bool has_room = book().CheckRoom().ok();
  if (!games_.empty() || !has_room) last_play_ = now;
  const auto idle = std::chrono::floor<seconds>(now - last_play_).count();
  const int64_t left = int64_t{final.wait_seconds} - idle;
  // The moment between two games is no wait.
  book().SetWaitsUntil(idle > 0 ? std::optional(environment().date() + left)
                                : std::nullopt);
  if (!has_room || (!std::exchange(has_changed_, false) && left > 0)) return;

  std::set<EntryId> free = FreeEntries();
  const std::vector<Fixture> fixtures = book().Fixtures();
  for (const Fixture& fixture : fixtures) {
    const auto [first, second] = fixture.seats;
    if (final.games_at_once != 0 && games_.size() >= final.games_at_once) break;
    if (!free.contains(first) || !free.contains(second)) continue;
    free.erase(first);
    free.erase(second);
    BeginGame(fixture.Seed(final), {first, second}, final.number);
  }
  if (!games_.empty()) return;

  // All games that are left need an absent entry. Nobody waits for one that is
  // removed.
  std::set<EntryId> absent;
  for (const EntryId id : final.entries)
    if (left <= 0 ? !free.contains(id) : book().RowOf(id)->is_removed)
      absent.insert(id);
  std::vector<GameRecord> forfeits;
  for (const Fixture& fixture : fixtures) {
    const auto [first, second] = fixture.seats;
    if (forfeits.size() == kMostForfeitsAtOnce) break;
    if (!absent.contains(first) && !absent.contains(second)) continue;
    GameRecord game =
        book()
            .BeginGame(fixture.Seed(final), {first, second}, final.number)
            ->start();
    game.moves.clear();
    for (const EntryId id : fixture.seats)
      game.seats.push_back({.place = absent.contains(id) ? 2U : 1U});
    forfeits.push_back(std::move(game));
  }
  // After a failure, which the database logs, the next tick tries again.
  book().Store(forfeits).IgnoreError();
  has_changed_ = !forfeits.empty();
}

void Ladder::BeginGame(uint64_t seed, std::vector<EntryId> entries,
                       uint32_t final) {
  OpenGame game = {book().BeginGame(seed, std::move(entries), final)};
  const GameId id = game.feed->start().id;
  const auto parts = std::make_shared<MatchParts>(
      MatchParts{RulesOf(game.feed->start(), book().settings())});
  std::vector<battle::Occupant> occupants;
  std::shared_ptr<Lanes> lanes = house_lanes_;
  for (const EntryId entry : game.feed->start().entries) {
    const std::shared_ptr<Player> player =
        house_bots_.contains(entry) ? nullptr : players_.at(entry);
    if (player != nullptr) {
      assert(player->game == 0 && !player->is_silent);
      player->game = id;
      player->seat = occupants.size();
      if (player->built_in != nullptr) lanes = player->lanes;
    }
    game.players.push_back(player);
    parts->bots.push_back(player ? player->built_in : house_bots_.at(entry));
    occupants.push_back({.built_in = parts->bots.back().get()});
  }
  games_.emplace(id, std::move(game));
  matches_->Begin(id, battle::Match(parts->rules, seed, occupants, true), lanes,
                  parts);
}

void Ladder::Follow(GameId id, battle::Match& match,
                    std::span<battle::Turn> turns) {
  if (match.game().is_over()) return Finish(id, match.TakeResult(id), turns);
  const OpenGame& game = games_.at(id);
  std::vector<std::string> moves(game.players.size());
  for (int seat = 0; seat < std::ssize(moves); ++seat)
    moves[seat] = match.MovesOf(seat).substr(game.feed->MoveCount(seat));
  game.feed->Extend(moves);
  for (const battle::Turn& turn : turns) {
    News news = {turn};
    if (turn.scene->is_first) news.entries = game.feed->start().entries;
    Tell(*game.players[turn.seat], std::move(news));
  }
}

void Ladder::Finish(GameId id, battle::Result result,
                    std::span<battle::Turn> last_turns) {
  const OpenGame game = std::move(games_.extract(id).mapped());
  const auto record = std::make_shared<GameRecord>(game.feed->start());
  record->turns = result.turns;
  for (size_t seat = 0; seat < result.seats.size(); ++seat)
    record->moves[seat] = std::exchange(result.seats[seat].moves, {});
  record->seats = std::move(result.seats);
  const absl::Status stored =
      game.counts ? book().Store({record.get(), 1}) : absl::OkStatus();
  last_play_ = environment().clock.now();
  has_changed_ = true;
  for (const std::shared_ptr<Player>& player : game.players) {
    if (player == nullptr) continue;
    if (!stored.ok()) Dismiss(*player, stored);
    const auto last = std::ranges::find(
        last_turns, static_cast<int>(player->seat), &battle::Turn::seat);
    Tell(*player, {.turn = last == last_turns.end() ? battle::Turn() : *last,
                   .ends_game = true,
                   .result = game.counts ? record : nullptr});
  }
}

}  // namespace snakepit::contests
