#include "server/battle/play/match.h"

#include <algorithm>
#include <utility>

namespace snakepit::battle {

Match::Match(const Rules& rules, uint64_t seed,
             std::span<const Occupant> occupants, bool records_moves)
    : game_(rules, seed), records_moves_(records_moves) {
  result_.seed = seed;
  result_.seats.resize(occupants.size());
  for (int seat = 0; seat < std::ssize(occupants); ++seat) {
    result_.seats[seat].bot = occupants[seat].bot;
    const Snake& snake = game_.position().snake(seat);
    if (snake.links() > 0) moves_[seat] = snake.Link(snake.links() - 1);
    if (const ResolvedBot* const bot = occupants[seat].built_in)
      bots_[seat] = bot->make({rules, seat, SeatStream(seed, seat)});
  }
  AwaitRemoteSeats();
}

bool Match::NeedsThinking() const {
  for (int seat = 0; seat < game_.position().seats(); ++seat) {
    if (!IsRemote(seat) && game_.position().snake(seat).is_alive()) return true;
  }
  return false;
}

bool Match::Think(ShouldPause should_pause) {
  const Position& position = game_.position();
  for (bool has_thought = false; next_to_think_ < position.seats();
       ++next_to_think_) {
    const int seat = next_to_think_;
    if (IsRemote(seat) || !position.snake(seat).is_alive()) continue;
    if (std::exchange(has_thought, true) && should_pause()) return false;
    if (!bots_[seat]->Ponder(position, should_pause)) return false;
    moves_[seat] = bots_[seat]->Think(position);
  }
  return true;
}

void Match::Take(int seat, Answer answer) {
  awaited_[seat] = false;
  SeatResult& result = result_.seats[seat];
  if (answer.move.has_value()) {
    moves_[seat] = *answer.move;
  } else {
    result.missed.Add({.late = answer.is_late ? 1U : 0U,
                       .failed = answer.is_late ? 0U : 1U,
                       .error = std::move(answer.error)});
  }
  if (answer.latency_micros > 0)
    result.latency.Add({1, answer.latency_micros, answer.latency_micros});
  if (records_moves_ && !answer.shout.empty())
    KeepNote(seat,
             {game_.position().turn(), answer.latency_micros, answer.shout});
  if (answer.latency_micros > 0 || !answer.shout.empty()) {
    next_news_.resize(result_.seats.size());
    next_news_[seat] = {std::move(answer.shout), answer.latency_micros};
  }
}

// The end of a game is what explains a loss, so the first notes make way.
void Match::KeepNote(int seat, MoveNote note) {
  std::vector<MoveNote>& notes = result_.seats[seat].notes;
  note_bytes_[seat] += note.bytes();
  notes.push_back(std::move(note));
  auto first_kept = notes.begin();
  for (; note_bytes_[seat] > kMaxNoteBytes; ++first_kept)
    note_bytes_[seat] -= first_kept->bytes();
  notes.erase(notes.begin(), first_kept);
}

void Match::Leave(int seat, const std::string& reason) {
  has_left_[seat] = true;
  if (Awaits(seat)) {
    Take(seat, {.error = reason});
  } else if (MissedMoves& missed = result_.seats[seat].missed; !missed.any()) {
    missed.error = reason;
  }
}

void Match::PlayTurn() {
  if (records_moves_) {
    for (int seat = 0; seat < game_.position().seats(); ++seat) {
      if (game_.position().snake(seat).is_alive())
        result_.seats[seat].moves.push_back(Letter(moves_[seat]));
    }
  }
  game_.Play(moves_);
  next_to_think_ = 0;
  news_.swap(next_news_);
  next_news_.clear();
  if (!game_.is_over()) AwaitRemoteSeats();
}

void Match::AwaitRemoteSeats() {
  for (int seat = 0; seat < game_.position().seats(); ++seat) {
    if (!IsRemote(seat) || !game_.position().snake(seat).is_alive()) continue;
    if (has_left_[seat]) {
      ++result_.seats[seat].missed.failed;
    } else {
      awaited_[seat] = true;
    }
  }
}

bool Match::PlayToEnd(ShouldPause should_pause) {
  while (Think(should_pause)) {
    PlayTurn();
    if (game_.is_over()) return true;
    if (should_pause()) break;
  }
  return false;
}

Result Match::TakeResult(uint64_t index) {
  result_.index = index;
  result_.RecordEnd(game_);
  return std::move(result_);
}

uint64_t ResultBytes(const Rules& rules, bool records_moves) {
  // A string may have grown to twice its length.
  const uint64_t moves = records_moves ? 2 * MostTurns(rules) : 0;
  return sizeof(Result) + rules.seats * (sizeof(SeatResult) + 16 + moves);
}

uint64_t MatchBytes(const Rules& rules, bool records_moves, size_t bot_bytes) {
  // A seat has either a built-in bot or notes.
  if (records_moves) bot_bytes = std::max(bot_bytes, kMaxNoteBytes);
  return sizeof(Match) + ResultBytes(rules, records_moves) +
         rules.seats * (bot_bytes + 3 * kMaxTextBytes);
}

}  // namespace snakepit::battle
