#include "client/cli/output/battle_story.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/base/text.h"
#include "client/cli/output/battle_table.h"

namespace snakepit::cli {
namespace {

// Points away from the neck, which may lie across a wrapped edge.
char HeadMark(const v1::Point& neck, const v1::Point& head) {
  const auto grows = [](int change) { return change == 1 || change < -1; };
  if (head.x() != neck.x()) return grows(head.x() - neck.x()) ? '>' : '<';
  return grows(head.y() - neck.y()) ? 'v' : '^';
}

std::string FateOf(const v1::SeatEnding& ending) {
  if (ending.cause() == v1::DEATH_CAUSE_UNSPECIFIED) return "alive";
  return absl::StrCat(client::CauseName(ending.cause()), " on turn ",
                      ending.turn());
}

std::string ExplainSeat(const v1::BattleReplay& replay,
                        const client::BattleTrace& trace, int seat) {
  const v1::SeatEnding& ending = trace.endings[seat];
  std::string text = absl::StrCat(
      "\nSeat ", seat, ", ", Quoted(replay.seats(seat).bot().spec().name()),
      ":\n", Printable(ending.explanation()), "\n");
  for (const v1::MoveNote& note : replay.notes()) {
    if (std::cmp_not_equal(note.seat(), seat) || note.turn() != ending.turn())
      continue;
    if (note.is_inferred())
      text +=
          "The log does not hold that move: it is the likeliest that fits.\n";
    if (note.text().empty()) continue;
    absl::StrAppend(&text, "With that move, which took ", note.micros() / 1000,
                    " ms, it said ", Quoted(note.text()), ".\n");
  }
  if (replay.seats(seat).has_missed_moves()) {
    const v1::MissedMoves& missed = replay.seats(seat).missed_moves();
    absl::StrAppend(
        &text, "It missed ", Plural(missed.late() + missed.failed(), "move"),
        " (", missed.late(), " late), where its last move was repeated",
        missed.error().empty() ? "." : ". The cause: ", OneLine(missed.error()),
        "\n");
  }
  if (ending.cause() == v1::DEATH_CAUSE_UNSPECIFIED) return text;
  const auto board_on = [&](uint32_t turn) {
    return DrawBattle(trace.positions[turn - trace.positions[0].turn()]);
  };
  if (ending.has_loss()) {
    absl::StrAppend(&text, "\n", DescribeMistake(ending.loss()));
    for (const v1::Mistake& slip : ending.slips())
      absl::StrAppend(&text, "Also: ", Printable(slip.explanation()), "\n");
    if (ending.loss().turn() < ending.turn())
      absl::StrAppend(&text, "\nOn turn ", ending.loss().turn(), ":\n",
                      board_on(ending.loss().turn()));
  }
  if (ending.has_last_free_turn() && ending.last_free_turn() < ending.turn() &&
      !ending.loss().proven()) {
    absl::StrAppend(&text, "\nIt last had room to escape on turn ",
                    ending.last_free_turn(), ", from here:\n",
                    board_on(ending.last_free_turn()));
  }
  return absl::StrCat(text, "\nBefore its last move, on turn ", ending.turn(),
                      ":\n", board_on(ending.turn()));
}

}  // namespace

std::string DescribeMistake(const v1::Mistake& mistake) {
  std::string text = Printable(mistake.explanation()) + "\n";
  std::vector<std::string> seats;
  for (int seat = 0; seat < mistake.line_size(); ++seat) {
    if (!mistake.line(seat).empty())
      seats.push_back(
          absl::StrCat("seat ", seat, " ", Printable(mistake.line(seat))));
  }
  if (seats.size() > 1)
    absl::StrAppend(&text,
                    mistake.proven() ? "The line: " : "The duelist expects: ",
                    absl::StrJoin(seats, ", "), "\n");
  return text;
}

std::string DescribeBattle(const v1::BattleReplay& replay,
                           const client::BattleTrace& trace) {
  Rows seats = {{"seat", "bot", "place", "length", "end"}};
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    const v1::SeatEnding& ending = trace.endings[seat];
    seats.push_back(
        {absl::StrCat(seat), replay.seats(seat).bot().spec().name(),
         ending.place() == 0 ? "-" : absl::StrCat(ending.place()),
         absl::StrCat(trace.positions.back().snakes(seat).body_size()),
         FateOf(ending)});
  }
  const uint64_t turns = trace.positions.size() - 1;
  return absl::StrCat(
      Columns({{"rules", DescribeRules(replay.rules())},
               {"seed", replay.changes().empty()
                            ? absl::StrCat(replay.seed())
                            : "none: the log gives food and hazards"},
               {"turns", Grouped(turns)}},
              "ll"),
      "\n", Columns(seats, "rlrrl"));
}

std::string DrawBattle(const v1::BattlePosition& position) {
  std::vector<std::string> rows(position.height(),
                                std::string(position.width(), '.'));
  const auto at = [&](const v1::Point& cell) -> char& {
    return rows[cell.y()][cell.x()];
  };
  for (const v1::Point& cell : position.hazards()) at(cell) = '~';
  for (const v1::Point& cell : position.food()) at(cell) = '*';
  std::string snakes;
  for (int seat = 0; seat < position.snakes_size(); ++seat) {
    const v1::BattleSnake& snake = position.snakes(seat);
    if (snake.cause() != v1::DEATH_CAUSE_UNSPECIFIED) continue;
    for (const v1::Point& cell : snake.body()) at(cell) = SeatMark(seat);
    const v1::Point& head = snake.body(0);
    const v1::Point& neck = snake.body(snake.body_size() > 1 ? 1 : 0);
    if (&at(head) != &at(neck)) at(head) = HeadMark(neck, head);
    absl::StrAppend(&snakes, "seat ", seat, ": health ", snake.health(),
                    ", length ", snake.body_size(), "\n");
  }
  std::string text;
  for (size_t row = 0; row < rows.size(); ++row) {
    absl::StrAppendFormat(&text, "%2d", rows.size() - 1 - row);
    for (const char mark : rows[row]) absl::StrAppendFormat(&text, "%3c", mark);
    text += '\n';
  }
  text += "  ";
  for (uint32_t x = 0; x < position.width(); ++x)
    absl::StrAppendFormat(&text, "%3d", x);
  return absl::StrCat(text, "\n", snakes);
}

std::string ExplainBattle(const v1::BattleReplay& replay,
                          const client::BattleTrace& trace,
                          std::optional<uint32_t> seat) {
  std::string text;
  bool has_boards = false;
  for (int each = 0; each < replay.seats_size(); ++each) {
    const bool has_died =
        trace.endings[each].cause() != v1::DEATH_CAUSE_UNSPECIFIED;
    const bool is_wanted =
        seat.has_value() ? std::cmp_equal(each, *seat)
                         : has_died || replay.seats(each).has_missed_moves();
    if (!is_wanted) continue;
    text += ExplainSeat(replay, trace, each);
    has_boards |= has_died;
  }
  if (text.empty()) return "\nNo snake died.\n";
  return has_boards ? absl::StrCat(text, "\n", kBattleKey) : text;
}

}  // namespace snakepit::cli
