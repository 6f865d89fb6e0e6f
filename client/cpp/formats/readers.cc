// Reads result files and replays, of solo games and of battles.
// tests/data/cases holds files that this and the Python package must judge
// alike.

#include <algorithm>
#include <set>
#include <type_traits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text.h"
#include "client/cpp/base/text_file.h"
#include "client/cpp/formats/stored_value.h"
#include "snakepit/battle_formats.h"
#include "snakepit/formats.h"

namespace snakepit::client {
namespace {

// Reads the first object of a file of that type and kind.
void ReadHeader(const StoredValue& header, const std::string& type,
                const std::string& kind, const Layout& layout,
                google::protobuf::Message& message) {
  if (const std::string found = header["type"].Word(); found != type)
    header.Fail(
        absl::StrCat("its type is ", Quoted(found), ", not ", Quoted(type)));
  if (const std::string found = header["kind"].Word(kSoloKind); found != kind) {
    header.Fail(absl::StrCat("its games are of the kind ", Quoted(found),
                             ", not ", Quoted(kind)));
  }
  if (const uint64_t found = header["format_version"].Number();
      found != kFormatVersion) {
    header.Fail(absl::StrCat("its format_version is ", found,
                             ", but this release reads only ", kFormatVersion));
  }
  ReadMessage(header, layout, message);
}

// Files give the size of the board only once.
template <typename Rules>
void SizeStart(Rules& rules) {
  if (!rules.has_start()) return;
  rules.mutable_start()->set_width(rules.width());
  rules.mutable_start()->set_height(rules.height());
}

void CheckGame(const StoredValue& line, const v1::Run& /*run*/,
               const v1::GameResult& game) {
  if (game.score().outcome() == v1::OUTCOME_IN_PROGRESS)
    line.Fail(R"("outcome" is "in_progress", but the game must have ended)");
}

void CheckGame(const StoredValue& line, const v1::BattleRun& run,
               const v1::BattleResult& game) {
  if (std::cmp_not_equal(game.seats_size(), run.rules().seats()))
    line.Fail(R"("seats" does not have one item for each of the seats)");
  for (const v1::SeatResult& seat : game.seats()) {
    if (std::cmp_greater_equal(seat.bot(), run.bots_size()))
      line.Fail(R"("seats" names a bot that the run does not have)");
  }
}

// Takes a result file's text in pieces of any length, and keeps only one line.
template <typename Run, typename Game>
class ResultScanner {
 public:
  using Handlers = HandlersOf<Run, Game>;

  ResultScanner(std::string name, Handlers handlers, ReadResultsOptions options)
      : name_(std::move(name)),
        handlers_(std::move(handlers)),
        options_(std::move(options)) {}

  absl::Status Feed(absl::string_view text) {
    for (size_t end = 0; (end = text.find('\n')) != absl::string_view::npos;
         text.remove_prefix(end + 1)) {
      line_.append(text.data(), end);
      RETURN_IF_ERROR(TakeLine(/*has_line_end=*/true));
      line_.clear();
    }
    line_.append(text.data(), text.size());
    return absl::OkStatus();
  }

  absl::Status Finish() {
    RETURN_IF_ERROR(TakeLine(/*has_line_end=*/false));
    if (has_games_) return absl::OkStatus();
    return absl::InvalidArgumentError(Quoted(name_) + " holds no games");
  }

 private:
  static constexpr bool kIsSolo = std::is_same_v<Run, v1::Run>;

  absl::Status TakeLine(bool has_line_end) {
    ++line_number_;
    if (absl::StripAsciiWhitespace(line_).empty()) return absl::OkStatus();
    const StoredValue line = json_.Parse(line_, "it is not a JSON object");
    if (!json_.is_whole() && !has_line_end && run_.has_rules()) {
      if (options_.on_cut_off) options_.on_cut_off();
      return absl::OkStatus();
    }
    const bool is_game = ReadLine(line);
    if (!json_.fault().empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(name_), " is not a whole result file: on line ",
                       line_number_, ", ", json_.fault()));
    }
    if (!is_game) return absl::OkStatus();
    has_games_ = true;
    if (games_of_run_++ == 0) {
      RETURN_IF_ERROR(handlers_.on_run(run_));
    }
    return handlers_.on_game(game_);
  }

  // Returns whether the line is a game.
  bool ReadLine(const StoredValue& line) {
    const std::string type = line["type"].Word();
    if (type == "failure") return false;
    if (type == "run" || !run_.has_rules()) {
      ReadRun(line);
    } else if (type == "game") {
      ReadGame(line);
      return true;
    } else if (type != "summary") {
      line.Fail(Quoted(line["type"].Text()) + " is not a type of line");
    }
    return false;
  }

  void ReadRun(const StoredValue& line) {
    run_.Clear();
    run_.set_seed_kind(v1::SEED_KIND_GIVEN);
    ReadHeader(line, "run", kIsSolo ? kSoloKind : kBattleKind,
               LayoutOf(Run::descriptor()), run_);
    SizeStart(*run_.mutable_rules());
    games_of_run_ = 0;
    // That is what a mistaken >> leaves, and neither run may pass for both.
    if constexpr (kIsSolo) {
      if (!names_.emplace(run_.bot().name(), run_.name()).second)
        line.Fail("a second run of " + Quoted(run_.bot().name()) + " begins");
    } else if (!names_.emplace().second) {
      line.Fail("a second run begins, but a file of battles holds one");
    }
  }

  void ReadGame(const StoredValue& line) {
    game_.Clear();
    game_.set_index(games_of_run_);
    ReadMessage(line, game_layout_, game_);
    CheckGame(line, run_, game_);
    if constexpr (kIsSolo) {
      if (!options_.apple_steps) game_.clear_apple_steps();
    }
  }

  const std::string name_;
  const Handlers handlers_;
  const ReadResultsOptions options_;
  const Layout& game_layout_ = LayoutOf(Game::descriptor());
  StoredJson json_;
  std::string line_;
  uint64_t line_number_ = 0;
  std::set<std::pair<std::string, std::string>> names_;
  Run run_;
  Game game_;
  uint64_t games_of_run_ = 0;
  bool has_games_ = false;
};

// `Stored` is Results or BattleResults.
template <typename Stored>
absl::StatusOr<std::vector<Stored>> ParseAllRuns(
    const std::string& name, const std::string& text,
    const ReadResultsOptions& options) {
  using Run = decltype(Stored::run);
  using Game = typename decltype(Stored::games)::value_type;
  std::vector<Stored> runs;
  const auto on_run = [&](const Run& run) {
    runs.push_back({run, {}});
    return absl::OkStatus();
  };
  const auto on_game = [&](const Game& game) {
    runs.back().games.push_back(game);
    return absl::OkStatus();
  };
  ResultScanner<Run, Game> scanner(name, {on_run, on_game}, options);
  RETURN_IF_ERROR(scanner.Feed(text));
  RETURN_IF_ERROR(scanner.Finish());
  return runs;
}

absl::Status ParseAnyReplay(const std::string& name, const std::string& text,
                            const std::string& kind, const Layout& layout,
                            google::protobuf::Message& replay) {
  StoredJson json;
  ReadHeader(json.Parse(text), "replay", kind, layout, replay);
  if (json.fault().empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), " is not a whole replay: ", json.fault()));
}

}  // namespace

bool HoldsBattles(const std::string& text) {
  const absl::string_view rest = absl::StripLeadingAsciiWhitespace(text);
  StoredJson json;
  StoredValue header = json.Parse(rest.substr(0, rest.find('\n')));
  // An editor may have spread a replay over many lines.
  if (!json.is_whole()) header = json.Parse(rest);
  return header["kind"].Word(kSoloKind) == kBattleKind;
}

absl::Status ScanResultFile(const std::string& path,
                            const ResultHandlers& handlers,
                            const ReadResultsOptions& options) {
  ResultScanner<v1::Run, v1::GameResult> scanner(path, handlers, options);
  RETURN_IF_ERROR(ReadTextPieces(
      path, kMaxStoredBytes,
      [&](absl::string_view piece) { return scanner.Feed(piece); }));
  return scanner.Finish();
}

absl::StatusOr<std::vector<Results>> ParseRuns(
    const std::string& name, const std::string& text,
    const ReadResultsOptions& options) {
  return ParseAllRuns<Results>(name, text, options);
}

absl::StatusOr<Results> ParseResults(const std::string& name,
                                     const std::string& text,
                                     const ReadResultsOptions& options) {
  ASSIGN_OR_RETURN(auto runs, ParseRuns(name, text, options));
  if (runs.size() == 1) return std::move(runs.front());
  return absl::InvalidArgumentError(Quoted(name) +
                                    " holds a second run, but must hold one");
}

absl::StatusOr<BattleResults> ParseBattleResults(
    const std::string& name, const std::string& text,
    const std::function<void()>& on_cut_off) {
  ASSIGN_OR_RETURN(auto runs, ParseAllRuns<BattleResults>(
                                  name, text, {.on_cut_off = on_cut_off}));
  return std::move(runs.front());
}

absl::StatusOr<Replay> ParseReplay(const std::string& name,
                                   const std::string& text) {
  v1::TraceRequest parts;
  RETURN_IF_ERROR(ParseAnyReplay(
      name, text, kSoloKind, LayoutOf(v1::TraceRequest::descriptor(), "replay"),
      parts));
  SizeStart(*parts.mutable_header()->mutable_rules());
  return Replay{parts.header(), std::move(*parts.mutable_chunk()), parts.bot()};
}

absl::StatusOr<v1::BattleReplay> ParseBattleReplay(const std::string& name,
                                                   const std::string& text) {
  v1::BattleReplay replay;
  RETURN_IF_ERROR(ParseAnyReplay(name, text, kBattleKind,
                                 LayoutOf(v1::BattleReplay::descriptor()),
                                 replay));
  SizeStart(*replay.mutable_rules());
  return replay;
}

absl::StatusOr<v1::Position> ParseStart(const std::string& text) {
  StoredJson json;
  v1::Position start;
  ReadMessage(json.Parse(text), LayoutOf(v1::Position::descriptor()), start);
  if (json.fault().empty()) return start;
  return absl::InvalidArgumentError(json.fault());
}

absl::StatusOr<Results> ReadResultFile(const std::string& path,
                                       const ReadResultsOptions& options) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  return ParseResults(path, text, options);
}

absl::StatusOr<BattleResults> ReadBattleResultFile(
    const std::string& path, const std::function<void()>& on_cut_off) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  return ParseBattleResults(path, text, on_cut_off);
}

absl::StatusOr<Replay> ReadReplayFile(const std::string& path) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  return ParseReplay(path, text);
}

absl::StatusOr<v1::BattleReplay> ReadBattleReplayFile(const std::string& path) {
  ASSIGN_OR_RETURN(auto text, ReadTextFile(path, kMaxStoredBytes));
  return ParseBattleReplay(path, text);
}

}  // namespace snakepit::client
