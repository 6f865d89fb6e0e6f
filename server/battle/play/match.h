// Joins one battle to those who sit in it: built-in bots, which it asks itself,
// and remote ones, whose answers it is given. It keeps each move to itself
// until all seats have chosen.
//
//   Match match(rules, seed, {{.built_in = &greedy}, {.bot = 1}}, true);
//   while (!match.game().is_over()) {
//     while (!match.Think(should_pause)) Yield();
//     if (match.Awaits(1)) match.Take(1, AskClient(match.game().position()));
//     match.PlayTurn();
//   }

#ifndef SNAKEPIT_SERVER_BATTLE_PLAY_MATCH_H_
#define SNAKEPIT_SERVER_BATTLE_PLAY_MATCH_H_

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/base/pause.h"
#include "server/battle/bots/catalog.h"
#include "server/battle/play/result.h"
#include "server/battle/rules/game.h"

namespace snakepit::battle {

// Who takes a seat.
struct Occupant {
  uint32_t bot = 0;                       // For SeatResult::bot.
  const ResolvedBot* built_in = nullptr;  // Null for a remote bot.
};

// A remote bot's reply to a turn.
struct Answer {
  // Without a move, the snake repeats its last, and that counts as missed.
  std::optional<Direction> move = {};
  bool is_late = false;  // Why there is none: it was late, or else it failed.
  std::string error = {};
  uint64_t latency_micros = 0;  // 0 if it was not timed.
  std::string shout = {};
};

// What a seat did on the last turn besides moving, which all may know.
struct SeatNews {
  std::string shout;
  uint64_t latency_micros = 0;
};

// Not thread-safe, except that Think may run beside Take, Leave and the const
// methods.
class Match {
 public:
  // The rules must have passed CheckRules, and have a seat for each occupant.
  // They and the built-in bots must outlive the match.
  Match(const Rules& rules, uint64_t seed, std::span<const Occupant> occupants,
        bool records_moves);

  const Game& game() const { return game_; }
  uint64_t seed() const { return result_.seed; }
  uint32_t BotAt(int seat) const { return result_.seats[seat].bot; }
  bool IsRemote(int seat) const { return bots_[seat] == nullptr; }
  // Returns a seat's moves in the turns that were played, if they are recorded.
  const std::string& MovesOf(int seat) const {
    return result_.seats[seat].moves;
  }
  // Returns one for each seat, or none if no seat has had any.
  const std::vector<SeatNews>& news() const { return news_; }

  // Returns whether a living snake has a built-in bot.
  bool NeedsThinking() const;
  // Has the built-in bots choose their moves for this turn. Returns false if it
  // paused before the last of them.
  bool Think(ShouldPause should_pause);

  // These return whether this turn still needs a remote seat's answer.
  bool Awaits(int seat) const { return awaited_[seat]; }
  bool awaits_any() const { return awaited_.any(); }
  // The seat must be awaited.
  void Take(int seat, Answer answer);
  // Makes a remote seat miss all moves that it has not yet made.
  void Leave(int seat, const std::string& reason);

  // Requires that Think has returned true, and that no seat is awaited.
  void PlayTurn();

  // Plays a game with no remote seat. Returns false if it paused first.
  bool PlayToEnd(ShouldPause should_pause);

  // Moves the result out of a game that is over.
  Result TakeResult(uint64_t index);

 private:
  void AwaitRemoteSeats();
  void KeepNote(int seat, MoveNote note);

  Game game_;
  bool records_moves_;
  std::array<std::unique_ptr<Bot>, kMaxSeats> bots_;
  int next_to_think_ = 0;
  // Each seat's last choice, which at first is straight on, or else up.
  Moves moves_ = {};
  std::bitset<kMaxSeats> awaited_;
  std::bitset<kMaxSeats> has_left_;
  std::array<uint32_t, kMaxSeats> note_bytes_ = {};
  std::vector<SeatNews> news_;
  std::vector<SeatNews> next_news_;
  Result result_;
};

// These return roughly the most memory that a result takes, and that a match
// takes with its result, if each built-in bot takes up to `bot_bytes`.
uint64_t ResultBytes(const Rules& rules, bool records_moves);
uint64_t MatchBytes(const Rules& rules, bool records_moves, size_t bot_bytes);

}  // namespace snakepit::battle

#endif  // SNAKEPIT_SERVER_BATTLE_PLAY_MATCH_H_
