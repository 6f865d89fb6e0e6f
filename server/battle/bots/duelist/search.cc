#include "server/battle/bots/duelist/search.h"

#include <algorithm>
#include <limits>

#include "server/battle/bots/duelist/value.h"

namespace snakepit::battle::duelist {
namespace {

// Each turn of depth holds a position on the stack.
constexpr int kMostTurnsAhead = 32;
constexpr int kBeyondAnyValue = 2 * kWin;
// What a turn sooner or later is worth in a decided game.
constexpr int kTurn = 1000;
// A chance of 100%.
constexpr int kSurely = 1 << 20;

uint64_t Extend(uint64_t path, int seat, Direction move) {
  return (path + seat * 4 + Index(move) + 1) * 0x9e3779b97f4a7c15 ^ path >> 31;
}

}  // namespace

void Search::Begin(const Position& position) {
  finder_->NoteHazards(position);
  first_turn_ = position.turn();
  best_ = {};
  merits_ = {};
  nodes_left_ = std::numeric_limits<int>::max();
}

std::array<int, 4> Search::Appraise(const Position& position, int nodes) {
  Choices choices;
  AddChoices(position, seat_, choices);
  Begin(position);
  std::array values = {-kWin, -kWin, -kWin, -kWin};
  for (int turns = 1; turns <= kMostTurnsAhead; ++turns) {
    std::array deeper = values;
    for (const Choice choice : choices) {
      deeper[Index(choice.move)] = WorstReply(
          position, choice.move, {turns, -kBeyondAnyValue, kBeyondAnyValue, 0});
    }
    if (nodes_left_ < 0) break;
    values = deeper;
    if (turns == 1) nodes_left_ = nodes;
  }
  return values;
}

Direction Search::Choose(const Position& position, int nodes) {
  Choices choices;
  AddChoices(position, seat_, choices);
  if (choices.size() == 1) return choices.front().move;

  Begin(position);
  for (int turns = 1; turns <= kMostTurnsAhead; ++turns) {
    const int value =
        BestMove(position, {turns, -kBeyondAnyValue, kBeyondAnyValue, 0});
    if (nodes_left_ < 0 || value > kWin / 2) break;
    if (turns == 1) nodes_left_ = nodes;
    if (value < -kWin / 2) {
      nodes_left_ += nodes / 2;
      return BestGamble(position, turns);
    }
  }
  return best_first_move_;
}

// Every move loses to the right replies, but the rivals must guess those. So
// this takes the move that most often survives random ones. Ties go to the move
// that holds out longest.
Direction Search::BestGamble(const Position& position, int turns_to_loss) {
  Choices choices;
  AddChoices(position, seat_, choices);
  Direction best = best_first_move_;
  for (int turns = 1; turns <= turns_to_loss + 2; ++turns) {
    Direction best_here = best_first_move_;
    int best_chance = ChanceToSurvive(position, best_here, turns);
    for (const Choice choice : choices) {
      if (choice.move == best_first_move_) continue;
      const int chance = ChanceToSurvive(position, choice.move, turns);
      if (chance <= best_chance) continue;
      best_chance = chance;
      best_here = choice.move;
    }
    if (nodes_left_ < 0 || best_chance == 0) break;
    best = best_here;
  }
  return best;
}

int Search::ChanceToSurvive(const Position& position, Direction move,
                            int turns) {
  Moves moves = {};
  moves[seat_] = move;
  Choices replies = ListReplies(position, turns, moves);
  if (replies.empty()) replies.push_back({static_cast<uint8_t>(seat_), move});
  int sum = 0;
  for (const Choice reply : replies) {
    if (--nodes_left_ < 0) return 0;
    Moves all = moves;
    all[reply.seat] = reply.move;
    Position next = position;
    next.Play(all);
    if (!next.snake(seat_).is_alive()) continue;
    int best = turns == 1 || next.IsDecided() ? kSurely : 0;
    Choices choices;
    AddChoices(next, seat_, choices);
    for (const Choice choice : choices) {
      if (best == kSurely) break;
      best = std::max(best, ChanceToSurvive(next, choice.move, turns - 1));
    }
    sum += best;
  }
  return sum / static_cast<int>(replies.size());
}

int Search::BestMove(const Position& position, Node node) {
  Choices choices;
  AddChoices(position, seat_, choices);
  PutLikeliestFirst(position, node.path, choices);
  int best_value = -kBeyondAnyValue;
  Choice best = choices.front();
  for (const Choice choice : choices) {
    const int value = WorstReply(position, choice.move, node);
    if (nodes_left_ < 0) return 0;
    if (value <= best_value) continue;
    best_value = value;
    best = choice;
    // The last depth's choice is tried first, so even a search that is cut off
    // can only improve on it.
    if (position.turn() == first_turn_) best_first_move_ = choice.move;
    node.alpha = std::max(node.alpha, value);
    if (node.alpha >= node.beta) break;
  }
  NoteBest(position, node, best);
  return best_value;
}

int Search::WorstReply(const Position& position, Direction move, Node node) {
  Moves moves = {};
  moves[seat_] = move;
  node.path = Extend(node.path, seat_, move);
  Choices replies = ListReplies(position, node.turns_left, moves);
  if (replies.empty()) return ValueAfter(position, moves, node);
  PutLikeliestFirst(position, node.path, replies);
  int worst_value = kBeyondAnyValue;
  Choice worst = replies.front();
  for (const Choice reply : replies) {
    Moves all = moves;
    all[reply.seat] = reply.move;
    Node next = node;
    next.path = Extend(node.path, reply.seat, reply.move);
    const int value = ValueAfter(position, all, next);
    if (nodes_left_ < 0) return 0;
    if (value >= worst_value) continue;
    worst_value = value;
    worst = reply;
    node.beta = std::min(node.beta, value);
    if (node.alpha >= node.beta) break;
  }
  NoteBest(position, node, worst);
  return worst_value;
}

int Search::ValueAfter(const Position& position, const Moves& moves,
                       Node node) {
  --nodes_left_;
  Position next = position;
  next.Play(moves);
  const int win = kWin - kTurn * static_cast<int>(next.turn() - first_turn_);
  if (!next.snake(seat_).is_alive())
    return next.living() == 0 && !next.is_solo() ? kDraw : -win;
  if (next.IsDecided()) return win;
  if (--node.turns_left > 0) return BestMove(next, node);
  finder_->Find(next, territories_);
  return Estimate(next, seat_, territories_);
}

void Search::AddChoices(const Position& position, int seat, Choices& choices) {
  const size_t before = choices.size();
  const uint32_t open = position.OpenMoves(seat);
  for (const Direction move : kDirections) {
    if ((open >> Index(move) & 1) != 0)
      choices.push_back({static_cast<uint8_t>(seat), move});
  }
  if (choices.size() == before)
    choices.push_back({static_cast<uint8_t>(seat), Direction::kUp});
}

Search::Choices Search::ListReplies(const Position& position, int turns_left,
                                    Moves& moves) {
  Choices replies;
  for (int seat = 0; seat < position.seats(); ++seat) {
    const Snake& rival = position.snake(seat);
    if (seat == seat_ || !rival.is_alive()) continue;
    const size_t first = replies.size();
    AddChoices(position, seat, replies);
    if (position.living() == 2) break;
    const auto obvious =
        std::ranges::max_element(replies.begin() + first, replies.end(), {},
                                 [&](Choice c) { return Exits(position, c); });
    moves[seat] = obvious->move;
    const bool can_interfere =
        position.board().MovesApart(
            rival.head(), position.snake(seat_).head()) <= 2 * turns_left + 2;
    if (!can_interfere) {
      replies.resize(first);
    } else if (first > 0) {
      // That all make their obvious moves is listed already.
      replies.erase(obvious);
    }
  }
  return replies;
}

int Search::Exits(const Position& position, Choice choice) {
  const Board& board = position.board();
  const Point to =
      board.Neighbor(position.snake(choice.seat).head(), choice.move);
  return std::ranges::count_if(kDirections, [&](Direction next) {
    return position.IsOpen(board.Neighbor(to, next));
  });
}

void Search::PutLikeliestFirst(const Position& position, uint64_t path,
                               std::span<Choice> choices) {
  const Choice best_before = BestBefore(path);
  const auto promise = [&](Choice choice) {
    return choice == best_before ? std::numeric_limits<int>::max()
                                 : Merit(position, choice);
  };
  // By insertion, since std::sort orders ties differently in each library and
  // std::stable_sort allocates.
  for (size_t i = 1; i < choices.size(); ++i) {
    for (size_t j = i; j > 0 && promise(choices[j]) > promise(choices[j - 1]);
         --j)
      std::swap(choices[j], choices[j - 1]);
  }
}

void Search::NoteBest(const Position& position, const Node& node,
                      Choice choice) {
  BestBefore(node.path) = choice;
  Merit(position, choice) += node.turns_left * node.turns_left;
}

int& Search::Merit(const Position& position, Choice choice) {
  const Cell head = position.board().CellAt(position.snake(choice.seat).head());
  return merits_[choice.seat == seat_ ? 0 : 1][head][Index(choice.move)];
}

}  // namespace snakepit::battle::duelist
