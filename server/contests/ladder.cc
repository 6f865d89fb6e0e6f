#include "server/contests/ladder.h"

#include <algorithm>
#include <cassert>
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
  HouseBots house_bots;
  for (const std::string& name : book->settings().built_in) {
    // This release may lack the bot. What it has played then stands.
    absl::StatusOr<battle::ResolvedBot> bot = battle::ResolveBot(name);
    if (!bot.ok() || !book->CheckOpen().ok()) continue;
    ASSIGN_OR_RETURN(const auto entry, book->Enter(HouseEntrant(*bot)));
    house_bots[entry->id] =
        std::make_shared<battle::ResolvedBot>(*std::move(bot));
  }
  std::shared_ptr<Ladder> ladder(
      new Ladder(std::move(book), environment, std::move(house_bots)));
  const auto play = [weak =
                         std::weak_ptr(ladder)](const WorkerPool::TimeSlice&) {
    if (const auto alive = weak.lock()) alive->PlayReadyTurns();
    return WorkerPool::Next::kDone;
  };
  ladder->matches_.emplace(environment.clock,
                           ladder->book().settings().move_timeout,
                           std::bind_front(&Ladder::Follow, ladder.get()),
                           [&queue = environment.queue, key = ladder.get(),
                            play] { queue.Post(key, play); });
  return ladder;
}

Ladder::Ladder(std::unique_ptr<Scorebook> book, const Environment& environment,
               HouseBots house_bots)
    : Contest(std::move(book), environment),
      house_bots_(std::move(house_bots)),
      house_lanes_(std::make_shared<Lanes>(environment.workers,
                                           environment.workers.size())),
      matchmaker_(this->book().settings().ladder->seats, KeysOf(house_bots_),
                  environment.random()) {}

absl::StatusOr<std::shared_ptr<Ladder::Player>> Ladder::Join(
    const Entrant& entrant, std::optional<battle::ResolvedBot> built_in,
    uint64_t games, Resources resources) {
  RETURN_IF_ERROR(CheckTakesEntries());
  if (house_bots_.empty()) {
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
  const auto player = players_[entry->id] = std::shared_ptr<Player>(new Player{
      entry->id,
      built_in ? std::make_shared<battle::ResolvedBot>(*std::move(built_in))
               : nullptr,
      std::make_shared<Lanes>(resources.pool, 1), std::move(resources),
      games == 0 ? kNoLimit : games});
  matchmaker_.Arrive(entry->id, entry->owner, environment().clock.now());
  matchmaker_.SetAnswering(entry->id, player->built_in != nullptr);
  book().SetActive(entry->id, true);
  return player;
}

std::optional<Ladder::News> Ladder::TakeNews(Player& player) {
  if (player.inbox.empty()) return std::nullopt;
  News news = std::move(player.inbox.front());
  player.inbox.pop_front();
  if (news.result != nullptr && !player.ending.has_value()) {
    player.game = 0;
    if (--player.games_left == 0) {
      Dismiss(player, absl::OkStatus());
    } else if (!player.is_silent) {
      OfferForPairing(player);
    }
  }
  return news;
}

void Ladder::OfferForPairing(const Player& player) {
  assert(player.game == 0 && !player.ending.has_value());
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
  matches_->Leave({player.game, player.seat});
  Dismiss(player, reason);
}

void Ladder::EndPlay(const absl::Status& reason) {
  matches_->DropAll();
  for (const auto& [id, game] : std::exchange(games_, {})) book().DropGame(id);
  while (!players_.empty()) Dismiss(*players_.begin()->second, reason);
}

bool Ladder::PlayOn() {
  if (players_.empty() && games_.empty()) return false;
  for (const TurnId late : matches_->TimeOutOverdue()) {
    Player& player = *games_.at(late.game).players[late.player];
    player.is_silent = true;
    matchmaker_.SetAnswering(player.entry, false);
  }
  PlayReadyTurns();
  absl::Status may_pair = book().CheckOpen();
  may_pair.Update(book().CheckRoom());
  if (!may_pair.ok()) {
    for (const EntryId id : KeysOf(players_))
      if (Player& player = *players_.at(id); player.game == 0)
        Dismiss(player, may_pair);
  }
  for (std::vector<EntryId>& entries :
       matchmaker_.Pair(environment().clock.now()))
    BeginGame(std::move(entries));
  return true;
}

void Ladder::BeginGame(std::vector<EntryId> entries) {
  const uint64_t seed = environment().random();
  OpenGame game = {book().BeginGame(seed, std::move(entries))};
  const GameId id = game.feed->start().id;
  const auto parts =
      std::make_shared<MatchParts>(MatchParts{*book().settings().ladder});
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
  const absl::Status stored = book().Store({record.get(), 1});
  for (const std::shared_ptr<Player>& player : game.players) {
    if (player == nullptr) continue;
    if (!stored.ok()) Dismiss(*player, stored);
    const auto last = std::ranges::find(
        last_turns, static_cast<int>(player->seat), &battle::Turn::seat);
    Tell(*player, {.turn = last == last_turns.end() ? battle::Turn() : *last,
                   .result = record});
  }
}

}  // namespace snakepit::contests
