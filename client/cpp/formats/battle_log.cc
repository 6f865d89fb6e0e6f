#include "snakepit/battle_log.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text.h"
#include "client/cpp/formats/battlesnake_values.h"
#include "client/cpp/formats/json_values.h"

namespace snakepit::client {
namespace {

// Requests and the engine's frames have much the same keys, in other letter
// case. Frames may leave out what is 0 or empty.

std::string TextOrEmpty(const StoredValue& value) {
  return value.exists() ? value.Text() : "";
}
int NumberOrZero(const StoredValue& value) {
  return value.exists() ? value.Integer() : 0;
}

// A removed snake's head, and some maps' hazards, lie off the board.
void ReadAnyCells(const StoredValue& list, int height,
                  google::protobuf::RepeatedPtrField<v1::Point>* cells) {
  constexpr int kFarOff = 1000;
  if (!list.exists()) return;
  for (const StoredValue& item : list.Items()) {
    v1::Point* const cell = cells->Add();
    cell->set_x(std::clamp(NumberOrZero(item.AnyCase("x")), -kFarOff, kFarOff));
    cell->set_y(height - 1 -
                std::clamp(NumberOrZero(item.AnyCase("y")), -kFarOff, kFarOff));
  }
}

// Returns the snake's seat, which is a new one if its id is new.
int SeatSnake(const StoredValue& snake, MoveRequest& request) {
  constexpr size_t kMostSnakes = 16;
  std::vector<std::string>& ids = request.snake_ids;
  const std::string id = snake.AnyCase("id").Text();
  if (const auto known = std::ranges::find(ids, id); known != ids.end())
    return known - ids.begin();
  if (ids.size() == kMostSnakes) {
    snake.Fail("there are more than 16 snakes");
    return 0;
  }
  ids.push_back(id);
  request.position.add_snakes();
  request.news.emplace_back();
  v1::BattleBot& bot = request.bots.emplace_back();
  const std::string name = TextOrEmpty(snake.AnyCase("name"));
  bot.mutable_spec()->set_name(
      std::string(FirstCharacters(name.empty() ? id : name, 250)));
  bot.set_is_custom(true);
  const StoredValue looks = snake["customizations"];
  v1::Looks& seen = *bot.mutable_looks();
  seen.set_color(TextOrEmpty(looks.exists() ? looks["color"] : snake["Color"]));
  seen.set_head(
      TextOrEmpty(looks.exists() ? looks["head"] : snake["HeadType"]));
  seen.set_tail(
      TextOrEmpty(looks.exists() ? looks["tail"] : snake["TailType"]));
  return static_cast<int>(ids.size()) - 1;
}

void ReadLoggedSnake(const StoredValue& given, int seat, MoveRequest& request) {
  v1::BattleSnake& snake = *request.position.mutable_snakes(seat);
  snake.Clear();
  ReadAnyCells(given.AnyCase("body"),
               static_cast<int>(request.position.height()),
               snake.mutable_body());
  snake.set_health(std::max(NumberOrZero(given.AnyCase("health")), 0));
  if (const StoredValue death = given["Death"]; death.exists()) {
    snake.set_health(0);
    for (int i = 1; i <= v1::DeathCause_MAX; ++i) {
      const auto cause = static_cast<v1::DeathCause>(i);
      if (CauseName(cause) == death["Cause"].Word("")) snake.set_cause(cause);
    }
  }
  const StoredValue latency = given.AnyCase("latency");
  uint32_t millis = 0;
  if (!latency.is_text() || !absl::SimpleAtoi(latency.Text(), &millis))
    millis = latency.is_text() ? 0 : std::max(NumberOrZero(latency), 0);
  request.news[seat].set_latency_micros(uint64_t{1000} * millis);
  request.news[seat].set_shout(
      std::string(FirstCharacters(TextOrEmpty(given.AnyCase("shout")), 256)));
}

// Replaces all of the position but its size, and keeps each snake's seat.
void ReadLoggedBoard(const StoredValue& turn, const StoredValue& board,
                     MoveRequest& request) {
  v1::BattlePosition& position = request.position;
  const auto width = static_cast<int>(position.width());
  const auto height = static_cast<int>(position.height());
  position.set_turn(turn.exists() ? turn.Number(INT32_MAX) : 0);
  for (v1::BattleSnake& snake : *position.mutable_snakes()) snake.Clear();
  for (v1::SeatNews& news : request.news) news.Clear();
  const StoredValue snakes = board.AnyCase("snakes");
  for (const StoredValue& snake : snakes.Items())
    ReadLoggedSnake(snake, SeatSnake(snake, request), request);
  position.clear_food();
  position.clear_hazards();
  ReadAnyCells(board.AnyCase("food"), height, position.mutable_food());
  auto& hazards = *position.mutable_hazards();
  ReadAnyCells(board.AnyCase("hazards"), height, &hazards);
  const auto is_off = [&](const v1::Point& at) {
    return at.x() < 0 || at.x() >= width || at.y() < 0 || at.y() >= height;
  };
  hazards.erase(std::remove_if(hazards.begin(), hazards.end(), is_off),
                hazards.end());
}

void ReadLoggedRequest(const StoredValue& given, MoveRequest& request) {
  const StoredValue board = given["board"];
  ReadBoardSize(board, request.position);
  ReadLoggedBoard(given["turn"], board, request);
  const StoredValue you = given["you"];
  const int seat = SeatSnake(you, request);
  request.seat = seat;
  const v1::BattleSnake on_board = request.position.snakes(seat);
  ReadLoggedSnake(you, seat, request);
  v1::BattleSnake& snake = *request.position.mutable_snakes(seat);
  if (on_board.body().empty()) {
    snake.set_health(0);
  } else if (snake.SerializeAsString() != on_board.SerializeAsString()) {
    you.Fail(
        absl::StrCat("turn ", request.position.turn(),
                     R"( differs: "you" is not as it is in "board.snakes")"));
  }
}

// Adds the next position of a file.
void AddLoggedTurn(const MoveRequest& turn, BattleLog& log) {
  if (!log.replay.rules().has_start()) {
    *log.replay.mutable_rules()->mutable_start() = turn.position;
    for (const v1::BattleBot& bot : turn.bots)
      *log.replay.add_seats()->mutable_bot() = bot;
    return;
  }
  const v1::BattlePosition& before =
      log.positions.empty() ? log.replay.rules().start() : log.positions.back();
  const int seats = std::min(before.snakes_size(), turn.position.snakes_size());
  for (int seat = 0; seat < seats; ++seat) {
    const v1::SeatNews& news = turn.news[seat];
    if (before.snakes(seat).health() == 0 || news.ByteSizeLong() == 0) continue;
    v1::MoveNote* const note = log.replay.add_notes();
    note->set_seat(seat);
    note->set_turn(before.turn());
    note->set_micros(news.latency_micros());
    note->set_text(news.shout());
  }
  log.positions.push_back(turn.position);
}

absl::Status FaultIn(const BattleLog& log, const std::string& fault) {
  return absl::InvalidArgumentError(absl::StrCat(log.title, " ", fault));
}

// Calls `take` for each line, or for the whole text if that is one object.
absl::Status ForEachObject(
    const BattleLog& log, absl::string_view text,
    const std::function<void(const StoredValue&)>& take) {
  StoredJson json;
  const absl::string_view first = absl::StripAsciiWhitespace(text);
  const bool is_list = absl::StartsWith(first, "[");
  const StoredValue whole = json.Parse(
      is_list ? absl::StrCat(R"({"frames":)", first, "}") : std::string(first));
  if (json.is_whole() || is_list ||
      absl::StripAsciiWhitespace(first.substr(0, first.find('\n'))) == "{") {
    if (json.fault().empty()) take(whole);
    return json.fault().empty() ? absl::OkStatus()
                                : FaultIn(log, "is faulty: " + json.fault());
  }
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const StoredValue object = json.Parse(line);
    if (json.fault().empty()) take(object);
    if (!json.fault().empty())
      return FaultIn(
          log, absl::StrCat("is faulty on line ", number, ": ", json.fault()));
  }
  return absl::OkStatus();
}

// The first line is the game, then each turn has a request to any of the
// snakes, and the last line is the result.
absl::Status ReadCommandLineLog(const std::string& text, BattleLog& log) {
  MoveRequest turn;
  bool has_game = false;
  std::optional<std::string> winner;
  const auto take = [&](const StoredValue& line) {
    if (winner.has_value()) return line.Fail("it goes on after its result");
    if (!std::exchange(has_game, true)) {
      if (line["board"].exists())
        return line.Fail(
            "it begins with a /move request, which is for battle --position");
      const StoredValue ruleset = line["ruleset"];
      log.has_turn_limit =
          absl::StartsWith(ruleset["version"].Word(""), "snakepit");
      return ReadRuleset(line, *log.replay.mutable_rules());
    }
    if (line["isDraw"].exists()) {
      winner = TextOrEmpty(line["winnerId"]);
      return;
    }
    ReadLoggedRequest(line, turn);
    if (turn.position.snakes().empty()) return;
    AddLoggedTurn(turn, log);
    // A removed snake is still "you" now and then, which shows its last move.
    const v1::BattleSnake& you =
        turn.position.snakes(static_cast<int>(turn.seat));
    for (size_t i = log.positions.size(); you.health() == 0 && i-- > 0;) {
      auto& snakes = *log.positions[i].mutable_snakes();
      const int seat = static_cast<int>(turn.seat);
      if (seat >= snakes.size() ||
          (i + 1 < log.positions.size() && !snakes[seat].body().empty()))
        break;
      snakes[seat] = you;
    }
  };
  RETURN_IF_ERROR(ForEachObject(log, text, take));
  if (!log.replay.rules().has_start()) return FaultIn(log, "has no turns");
  if (!winner.has_value()) {
    return FaultIn(log,
                   absl::StrCat("is cut off after turn ", turn.position.turn(),
                                ": its last line is not the result"));
  }
  std::vector<std::string> living;
  for (int seat = 0; seat < turn.position.snakes_size(); ++seat) {
    if (turn.position.snakes(seat).health() > 0)
      living.push_back(turn.snake_ids[seat]);
  }
  log.has_wrong_winner = *winner != (living.size() == 1 ? living[0] : "");
  return absl::OkStatus();
}

// Finds the objects that have `key` in the engine's replies and events.
void VisitObjectsWith(const char* key, const StoredValue& value,
                      const std::function<void(const StoredValue&)>& visit) {
  if (!value.exists()) return;
  if (value.is_list()) {
    for (const StoredValue& item : value.Items())
      VisitObjectsWith(key, item, visit);
  } else if (value.AnyCase(key).exists()) {
    visit(value);
  } else {
    for (const char* inner : {"game", "frames", "data"})
      VisitObjectsWith(key, value.AnyCase(inner), visit);
  }
}

absl::Status ReadArenaFrames(const std::string& text, BattleLog& log) {
  MoveRequest turn;
  int turn_limit = 0;
  const auto read_game = [&](const StoredValue& game) {
    ReadBoardSize(game, turn.position);
    const StoredValue numbers = game["Ruleset"];
    ReadSettings(
        {numbers["name"].exists() ? numbers["name"] : game["RulesetName"],
         game["Map"].exists() ? game["Map"] : numbers["map"], numbers,
         numbers["damagePerTurn"], numbers["shrinkEveryNTurns"]},
        *log.replay.mutable_rules());
    turn_limit = NumberOrZero(game["MaxTurns"]);
  };
  RETURN_IF_ERROR(ForEachObject(log, text, [&](const StoredValue& object) {
    VisitObjectsWith("width", object, read_game);
  }));
  if (turn.position.width() == 0)
    return FaultIn(log,
                   R"(has no "Game", which gives the board and the rules)");
  // A connection that is made again sends frames again.
  std::map<uint32_t, MoveRequest> turns;
  const auto read_frame = [&](const StoredValue& frame) {
    ReadLoggedBoard(frame.AnyCase("turn"), frame, turn);
    turns.emplace(turn.position.turn(), turn);
  };
  RETURN_IF_ERROR(ForEachObject(log, text, [&](const StoredValue& object) {
    VisitObjectsWith("snakes", object, read_frame);
  }));
  if (turns.empty()) return FaultIn(log, "has no turns");
  for (const auto& [number, frame] : turns) AddLoggedTurn(frame, log);
  log.has_turn_limit = turn_limit > 0 && std::cmp_greater_equal(
                                             turns.rbegin()->first, turn_limit);
  return absl::OkStatus();
}

bool HoldsFrames(const std::string& text) {
  return absl::StrContains(text, R"("Snakes")") ||
         absl::StrContains(text, R"("Width")");
}

}  // namespace

bool HoldsBattleLog(const std::string& text) {
  return !absl::StrContains(text, R"("format_version")") &&
         (absl::StrContains(text, R"("ruleset")") || HoldsFrames(text));
}

absl::StatusOr<BattleLog> ParseBattleLog(const std::string& name,
                                         const std::string& text) {
  const bool has_frames =
      HoldsFrames(text) && !absl::StrContains(text, R"("ruleset":)");
  BattleLog log = {absl::StrCat(
      has_frames ? "the arena's game " : "the Battlesnake log ", Quoted(name))};
  RETURN_IF_ERROR(has_frames ? ReadArenaFrames(text, log)
                             : ReadCommandLineLog(text, log));
  // Only Snakepit begins with another health, from a given position.
  const v1::BattlePosition& start = log.replay.rules().start();
  for (int seat = 0; seat < start.snakes_size(); ++seat) {
    const uint32_t health = start.snakes(seat).health();
    if (start.turn() > 0 || log.has_turn_limit || health == 100) continue;
    return FaultIn(
        log, absl::StrCat("does not verify: turn 0 differs: seat ", seat,
                          " has health ", health, ", but the rules give 100"));
  }
  return log;
}

std::string BattleLogLines(const v1::BattleReplay& replay,
                           const BattleTrace& trace) {
  MoveRequest request = MoveRequestAt(replay, trace.positions.front());
  request.game_id = absl::StrCat("snakepit-", replay.seed());
  const int seats = replay.seats_size();
  for (int seat = 0; seat < seats; ++seat)
    request.snake_ids.push_back(absl::StrCat(request.game_id, "-seat-", seat));
  std::map<std::pair<uint32_t, uint32_t>, v1::SeatNews> news;
  for (const v1::MoveNote& note : replay.notes()) {
    v1::SeatNews& next = news[{note.turn() + 1, note.seat()}];
    next.set_shout(note.text());
    next.set_latency_micros(note.micros());
  }
  std::string text = GameJson(request) + "\n";
  std::vector<int> living;
  for (const v1::BattlePosition& position : trace.positions) {
    const std::vector<int> before = std::exchange(living, {});
    request.news.clear();
    for (int seat = 0; seat < seats; ++seat) {
      if (position.snakes(seat).cause() == v1::DEATH_CAUSE_UNSPECIFIED)
        living.push_back(seat);
      request.news.push_back(news[{position.turn(), seat}]);
    }
    // "you" may be any snake, and one that has just died keeps its last move
    // so.
    const auto died = std::ranges::mismatch(before, living).in1;
    request.seat = died != before.end() ? *died : living[0];
    request.position = position;
    absl::StrAppend(&text, JsonLine(request), "\n");
  }
  const bool is_won = living.size() == 1;
  const Json result = {
      {"winnerId", is_won ? request.snake_ids[living[0]] : ""},
      {"winnerName", is_won ? request.bots[living[0]].spec().name() : ""},
      {"isDraw", !is_won && seats > 1}};
  return absl::StrCat(text, Dump(result), "\n");
}

absl::StatusOr<MoveRequest> ParseTurnRequest(const std::string& text,
                                             const MoveRequest* earlier) {
  StoredJson json;
  const StoredValue given = json.Parse(text);
  MoveRequest request = earlier != nullptr ? *earlier : MoveRequest();
  request.rules.Clear();
  const StoredValue game = given["game"];
  ReadRuleset(game, request.rules);
  if (!request.rules.has_hazard_damage()) request.rules.set_hazard_damage(14);
  request.game_id = TextOrEmpty(game["id"]);
  if (const int timeout = NumberOrZero(game["timeout"]); timeout > 0)
    request.timeout = std::chrono::milliseconds(timeout);
  ReadLoggedRequest(given, request);
  if (json.fault().empty()) return request;
  return absl::InvalidArgumentError("this is no Battlesnake request: " +
                                    json.fault());
}

}  // namespace snakepit::client
