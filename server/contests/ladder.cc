#include "server/contests/ladder.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/secure_random.h"
#include "server/base/status_macros.h"
#include "server/eval/bot_seed.h"

namespace snakepit::contests {

struct Ladder::Player {
  const EntryId entry;
  const std::optional<battle::ResolvedBot> built_in;
  // A bot that a user brings thinks on that user's share of the workers.
  const std::shared_ptr<battle::Thinkers> thinkers;

  // The ladder's mutex guards the rest.
  Resources resources;
  uint64_t games_left;
  // Its open game, or 0. That stays set until it has taken the result.
  GameId game = 0;
  int seat = 0;
  bool owes_answer = false;
  std::deque<News> inbox = {};
  std::optional<absl::Status> ending = {};

  void Tell(News news) {
    if (ending.has_value()) return;
    inbox.push_back(std::move(news));
    resources.wake();
  }
};

namespace {

template <typename Value>
std::vector<EntryId> IdsOf(const std::map<EntryId, Value>& by_id) {
  std::vector<EntryId> ids;
  ids.reserve(by_id.size());
  for (const auto& [id, value] : by_id) ids.push_back(id);
  return ids;
}

}  // namespace

absl::StatusOr<std::shared_ptr<Ladder>> Ladder::Open(
    std::shared_ptr<Scorebook> book, WorkerPool::Share& pool) {
  std::map<EntryId, battle::ResolvedBot> house_bots;
  for (const std::string& name : book->settings().built_in) {
    // An earlier release may lack the bot. What it has played then stands.
    absl::StatusOr<battle::ResolvedBot> bot = battle::ResolveBot(name);
    if (!bot.ok() || !book->CheckOpen().ok()) continue;
    ASSIGN_OR_RETURN(const auto entry, book->Enter(HouseEntrant(*bot)));
    house_bots.emplace(entry->id, *std::move(bot));
  }
  return std::shared_ptr<Ladder>(
      new Ladder(std::move(book), pool, std::move(house_bots)));
}

Ladder::Ladder(std::shared_ptr<Scorebook> book, WorkerPool::Share& pool,
               std::map<EntryId, battle::ResolvedBot> house_bots)
    : Contest(std::move(book)),
      pool_(pool),
      thinkers_(std::make_shared<battle::Thinkers>(pool, pool.size())),
      house_bots_(std::move(house_bots)),
      matchmaker_(this->book().settings().ladder->seats, IdsOf(house_bots_),
                  SecureRandom64()) {}

EntryId Ladder::EntryOf(const Player& player) { return player.entry; }

absl::StatusOr<std::shared_ptr<Ladder::Player>> Ladder::Join(
    const Entrant& entrant, std::optional<battle::ResolvedBot> built_in,
    uint64_t games, Resources resources) {
  RETURN_IF_ERROR(book().CheckOpen());
  if (house_bots_.empty()) {
    return absl::FailedPreconditionError(
        "this server has none of the ladder's built-in bots");
  }
  size_t bot_bytes = built_in.has_value() ? built_in->memory_bytes : 0;
  for (const auto& [id, bot] : house_bots_)
    bot_bytes = std::max(bot_bytes, bot.memory_bytes);
  // The viewers' copy of the moves is as large as the result's.
  const battle::Rules& rules = *book().settings().ladder;
  RETURN_IF_ERROR(
      resources.memory.Resize(battle::MatchBytes(rules, true, bot_bytes) +
                              battle::ResultBytes(rules, true)));
  ASSIGN_OR_RETURN(const auto entry, book().Enter(entrant));
  auto thinkers = std::make_shared<battle::Thinkers>(resources.pool, 1);
  std::shared_ptr<Player> player(
      new Player{entry->id, std::move(built_in), std::move(thinkers),
                 std::move(resources), games == 0 ? kNoLimit : games});

  std::unique_lock lock(mutex_);
  while (players_.contains(entry->id)) {
    const std::shared_ptr<Player> earlier = players_.at(entry->id);
    lock.unlock();
    Leave(*earlier, absl::AbortedError(absl::StrCat(
                        "another client has joined as ", Quote(entry->name))));
    lock.lock();
  }
  RETURN_IF_ERROR(halt_reason_);
  players_.emplace(entry->id, player);
  matchmaker_.Arrive(entry->id, entry->owner, Clock::now());
  matchmaker_.SetAnswering(entry->id, player->built_in.has_value());
  book().SetActive(entry->id, true);
  return player;
}

std::optional<Ladder::News> Ladder::TakeNews(Player& player) {
  const std::lock_guard lock(mutex_);
  if (player.inbox.empty()) {
    if (!player.ending.has_value()) return std::nullopt;
    return News{.ending = player.ending};
  }
  News news = std::move(player.inbox.front());
  player.inbox.pop_front();
  if (news.result != nullptr && !player.ending.has_value()) {
    player.game = 0;
    const bool rests = book().RowOf(player.entry)->games >= kGamesBeforeRests;
    matchmaker_.Free(player.entry, Clock::now(),
                     rests ? kRest : Clock::duration());
    if (--player.games_left == 0) Dismiss(player, absl::OkStatus());
  }
  return news;
}

absl::Status Ladder::Take(Player& player, GameId game, uint32_t seat,
                          uint32_t turn, battle::Answer answer) {
  std::unique_lock lock(mutex_);
  const auto table = tables_.find(game);
  if (table == tables_.end() || game != player.game ||
      player.ending.has_value()) {
    return absl::OkStatus();
  }
  if (std::cmp_not_equal(seat, player.seat)) {
    return InvalidField(
        "answers.seat",
        absl::StrCat("is ", seat, ", but this entry has seat ", player.seat));
  }
  if (turn == table->second.turn && std::exchange(player.owes_answer, false))
    matchmaker_.SetAnswering(player.entry, true);
  const std::shared_ptr<battle::LiveMatch> match = table->second.match;
  lock.unlock();
  return match->Take(seat, turn, std::move(answer));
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

void Ladder::DismissIdle(const absl::Status& reason) {
  for (const EntryId id : IdsOf(players_)) {
    if (Player& player = *players_.at(id); player.game == 0)
      Dismiss(player, reason);
  }
}

void Ladder::Leave(Player& player, const absl::Status& reason) {
  std::unique_lock lock(mutex_);
  if (player.ending.has_value()) return;
  const auto table = tables_.find(player.game);
  const int seat = player.seat;
  Dismiss(player, reason);
  if (table == tables_.end()) return;
  const std::shared_ptr<battle::LiveMatch> match = table->second.match;
  lock.unlock();
  match->Leave(seat, "its client left");
}

absl::Status Ladder::Close() { return book().Close(); }

void Ladder::Halt(const absl::Status& reason) {
  std::unique_lock lock(mutex_);
  halt_reason_.Update(reason);
  for (const EntryId id : IdsOf(players_)) Dismiss(*players_.at(id), reason);
  const std::map<GameId, Table> tables = std::exchange(tables_, {});
  lock.unlock();
  for (const auto& [id, table] : tables) {
    table.match->Cancel();
    book().DropGame(id);
  }
}

bool Ladder::Tick(Clock::time_point now) {
  std::vector<std::pair<std::shared_ptr<battle::LiveMatch>, uint32_t>> overdue;
  std::vector<std::shared_ptr<battle::LiveMatch>> fresh;
  {
    const std::lock_guard lock(mutex_);
    if (players_.empty() && tables_.empty()) return false;
    for (auto& [id, table] : tables_) {
      if (!table.deadline.has_value() || *table.deadline > now) continue;
      table.deadline.reset();
      overdue.emplace_back(table.match, table.turn);
      for (const std::shared_ptr<Player>& player : table.players) {
        if (player != nullptr && player->owes_answer && !player->ending)
          matchmaker_.SetAnswering(player->entry, false);
      }
    }
    if (!book().CheckOpen().ok()) {
      DismissIdle(absl::OkStatus());
    } else if (const absl::Status room = book().CheckRoom(); !room.ok()) {
      DismissIdle(room);
    }
    for (std::vector<EntryId>& entries : matchmaker_.Pair(now))
      fresh.push_back(SetTable(std::move(entries)));
  }
  for (const auto& [match, turn] : overdue) match->TimeOut(turn);
  for (const auto& match : fresh) match->Begin();
  return true;
}

std::shared_ptr<battle::LiveMatch> Ladder::SetTable(
    std::vector<EntryId> entries) {
  const uint64_t seed = SecureRandom64();
  Table table = {book().BeginGame(seed, std::move(entries)), {}};
  const GameId id = table.feed->start().id;
  std::vector<battle::Sitter> sitters;
  std::shared_ptr<battle::Thinkers> thinkers = thinkers_;
  for (const EntryId entry : table.feed->start().entries) {
    if (const auto bot = house_bots_.find(entry); bot != house_bots_.end()) {
      table.players.emplace_back();
      sitters.push_back({.built_in = &bot->second});
      continue;
    }
    Player& player = *table.players.emplace_back(players_.at(entry));
    player.game = id;
    player.seat = static_cast<int>(sitters.size());
    sitters.push_back(
        {.built_in = player.built_in ? &*player.built_in : nullptr});
    if (player.built_in.has_value()) thinkers = player.thinkers;
  }
  // The listener keeps the rules and all bots alive.
  table.match = std::make_shared<battle::LiveMatch>(
      battle::Match(*book().settings().ladder, seed, sitters, true), thinkers,
      [self = shared_from_this(), id, players = table.players](
          battle::Match& match) { self->Listen(id, match); });
  return tables_.emplace(id, std::move(table)).first->second.match;
}

void Ladder::Listen(GameId id, battle::Match& match) {
  const auto scene = std::make_shared<const battle::Scene>(match);
  const std::lock_guard lock(mutex_);
  const auto found = tables_.find(id);
  if (found == tables_.end()) return;
  Table& table = found->second;
  table.turn = scene->position.turn();
  table.deadline.reset();
  if (scene->is_over) {
    battle::Result result = match.TakeResult(id);
    GameRecord game = table.feed->start();
    game.turns = result.turns;
    for (size_t seat = 0; seat < result.seats.size(); ++seat)
      game.moves[seat] = std::exchange(result.seats[seat].moves, {});
    game.seats = std::move(result.seats);
    pool_.Post(this, [self = shared_from_this(), game = std::move(game),
                      scene](const WorkerPool::TimeSlice&) mutable {
      self->Finish(std::move(game), scene);
      return WorkerPool::Next::kDone;
    });
    return;
  }
  std::vector<std::string> moves(table.players.size());
  for (int seat = 0; seat < std::ssize(moves); ++seat) {
    moves[seat] = match.MovesOf(seat).substr(table.feed->MoveCount(seat));
    if (!match.Awaits(seat)) continue;
    News news = {.turn = {.game = id, .seat = seat, .scene = scene}};
    if (scene->is_first) {
      news.turn.bot_seed = BotSeed(match.seed(), seat);
      news.entries = table.feed->start().entries;
    }
    table.players[seat]->owes_answer = true;
    table.players[seat]->Tell(std::move(news));
    table.deadline = Clock::now() + book().settings().move_timeout;
  }
  table.feed->Extend(moves);
}

void Ladder::Finish(GameRecord game,
                    const std::shared_ptr<const battle::Scene>& last) {
  const absl::Status stored = book().Store({&game, 1});
  const auto result = std::make_shared<const GameRecord>(std::move(game));
  const std::lock_guard lock(mutex_);
  const auto table = tables_.extract(result->id);
  if (table.empty()) return;
  for (const std::shared_ptr<Player>& player : table.mapped().players) {
    if (player == nullptr) continue;
    if (!stored.ok()) Dismiss(*player, stored);
    player->owes_answer = false;
    player->Tell({.turn = {.game = result->id,
                           .seat = player->seat,
                           .scene = player->built_in ? nullptr : last},
                  .result = result});
  }
}

}  // namespace snakepit::contests
