// snakepit tune

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/commands/command.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/flags/battle_flags.h"
#include "client/cli/flags/bot_flags.h"
#include "client/cli/flags/out_file.h"
#include "client/cli/flags/server_flags.h"
#include "client/cli/output/progress_bar.h"
#include "client/cli/pages/saved_page.h"
#include "client/cpp/base/status_macros.h"
#include "google/protobuf/util/json_util.h"

namespace snakepit::cli {
namespace {

absl::StatusOr<v1::TunedParameter> ParseTunedParameter(
    const std::string& text) {
  const std::pair<std::string, std::string> named =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  const std::pair<std::string, std::string> bounds =
      absl::StrSplit(named.second, absl::MaxSplits("..", 1));
  double low = 0;
  double high = 0;
  if (!absl::SimpleAtod(bounds.first, &low) ||
      !absl::SimpleAtod(bounds.second, &high) || Printable(text) != text) {
    return absl::InvalidArgumentError(
        absl::StrCat("--param is ", Quoted(text),
                     ", but must be NAME=LOW..HIGH, as in food=0.0..5.0"));
  }
  v1::TunedParameter parameter;
  parameter.set_name(named.first);
  parameter.set_low(low);
  parameter.set_high(high);
  // Nobody who writes 0..1 means only those two.
  int64_t whole = 0;
  parameter.set_is_whole(absl::SimpleAtoi(bounds.first, &whole) &&
                         absl::SimpleAtoi(bounds.second, &whole) &&
                         high - low > 1);
  return parameter;
}

std::string TuningJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string text;
  // It fails only for a type that it cannot look up.
  static_cast<void>(
      google::protobuf::util::MessageToJsonString(message, &text, options));
  return text + "\n";
}

// A row for each parameter, with a plot of the way that it went.
std::string TuningTable(const v1::Tuning& tuning) {
  constexpr std::array kBars = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const int columns = std::min(tuning.rounds_size(), 40);
  Rows rows = {{"parameter", "range", "best", "over the rounds"}};
  for (int i = 0; i < tuning.best_values_size(); ++i) {
    const v1::TunedParameter& range = tuning.settings().parameters(i);
    std::string plot;
    for (int column = 0; column < columns; ++column) {
      const double value =
          tuning.rounds(column * tuning.rounds_size() / columns).values(i);
      plot += kBars[static_cast<size_t>(7.99 * (value - range.low()) /
                                        (range.high() - range.low()))];
    }
    rows.push_back({range.name(),
                    absl::StrCat(range.low(), " to ", range.high(),
                                 range.is_whole() ? ", whole" : ""),
                    absl::StrCat(tuning.best_values(i)), plot});
  }
  return absl::StrCat(Columns(rows, "llrl"), "\nBest: ", OneLine(tuning.best()),
                      "\n", Printable(tuning.conclusion()), "\n");
}

class TuneCommand final : public Command {
 public:
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"BOT", "", "Any bot. Values in its name are where the search starts.",
         &names_},
        {"--param", "NAME=LOW..HIGH",
         "A number to tune; whole bounds give whole numbers", &parameters_},
        {"--against", "BOT",
         "Tune for battles against this rival; with only --mode, against "
         "itself",
         &rivals_},
        {"--games", "N", "About how many to play (default 2000)", &games_},
        {"--format", "FORMAT", "table (default) or json", &format_},
        {"--html", "FILE", "Write a web page with a plot of the search",
         &html_}};
    out_.AddTo(flags);
    solo_.AddTo(flags);
    std::vector<Flag> battle_flags;
    battle_.AddTo(battle_flags);
    std::ranges::copy_if(
        battle_flags, std::back_inserter(flags), [&](const Flag& flag) {
          return std::ranges::count(flags, flag.name, &Flag::name) == 0;
        });
    bots_.AddTo(flags);
    server_.AddTo(flags);
    return flags;
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(
        const std::string format,
        ParseChoice("--format", format_.value_or("table"), {"table", "json"}));
    if (html_.has_value()) {
      RETURN_IF_ERROR(CheckPagePath(*html_));
    }
    ASSIGN_OR_RETURN(v1::Tuning tuning, ReadTuning());
    const v1::TuningSettings settings = tuning.settings();
    std::vector<std::string> players(settings.against().begin(),
                                     settings.against().end());
    const bool plays_itself = settings.has_battle() && players.empty();
    players.insert(players.end(), plays_itself ? 2 : 1, settings.bot());
    bots_.UseAllCores(players, players.size());
    client::Tuner tuner;
    ASSIGN_OR_RETURN(tuner.threads, bots_.Threads());
    tuner.open = [&](const v1::Variant& variant) {
      return OpenVariant(variant.name(), settings);
    };
    tuner.on_progress = std::bind_front(&TuneCommand::NoteProgress, this);
    ASSIGN_OR_RETURN(const auto client, server_.Connect(tuner.threads));
    const absl::Status status = client.Tune(tuning, tuner, InterruptToken());
    bar_.Erase();
    if (absl::IsCancelled(status) && !tuning.rounds().empty())
      return absl::CancelledError(absl::StrCat(
          "stopped; the best so far, untested, is ", tuning.best()));
    RETURN_IF_ERROR(battle_.BlamePosition(status));
    std::cout << (format == "json" ? TuningJson(tuning) : TuningTable(tuning));
    if (!html_.has_value()) return absl::OkStatus();
    pages::v1::Report report;
    *report.mutable_tuning() = tuning;
    SavedPage page;
    page.Add(report);
    return std::move(page).Save(*html_);
  }

 private:
  absl::StatusOr<v1::TuningSettings> ReadSettings() const {
    if (names_.size() > 1 || parameters_.empty())
      return absl::InvalidArgumentError(
          "tune takes one bot, and --param NAME=LOW..HIGH");
    v1::TuningSettings settings;
    settings.set_bot(Printable(names_.front()));
    for (const std::string& text : parameters_) {
      ASSIGN_OR_RETURN(*settings.add_parameters(), ParseTunedParameter(text));
    }
    ASSIGN_OR_RETURN(
        const auto games,
        ParseNumber("--games", games_.value_or("2000"), 20, 100'000'000));
    settings.set_games(games);
    ASSIGN_OR_RETURN(*settings.mutable_solo(), solo_.Read());
    ASSIGN_OR_RETURN(v1::BattleRules rules, battle_.Read());
    if (rivals_.empty() && rules.ByteSizeLong() == 0) return settings;
    RETURN_IF_ERROR(TakeSize(settings.solo(), rules));
    for (const std::string& rival : FillSeats(rivals_, rules))
      settings.add_against(Printable(rival));
    *settings.mutable_battle() = rules;
    return settings;
  }

  absl::StatusOr<v1::Tuning> ReadTuning() {
    ASSIGN_OR_RETURN(const v1::TuningSettings settings, ReadSettings());
    ASSIGN_OR_RETURN(const std::string text,
                     out_.Open(R"({"format_version":)", R"("conclusion":)"));
    v1::Tuning tuning;
    *tuning.mutable_settings() = settings;
    if (text.empty()) return tuning;
    if (!google::protobuf::util::JsonStringToMessage(text, &tuning).ok())
      return absl::InvalidArgumentError(
          Quoted(out_.path()) + " is not a whole tuning of this release");
    if (TuningJson(tuning.settings()) == TuningJson(settings)) return tuning;
    return absl::InvalidArgumentError(
        Quoted(out_.path()) +
        " holds a tuning of another bot, or with other flags");
  }

  absl::StatusOr<client::Battler> OpenVariant(
      const std::string& name, const v1::TuningSettings& settings) const {
    if (settings.has_battle()) return bots_.OpenBattler(name);
    ASSIGN_OR_RETURN(Contestant contestant, bots_.Open(name, settings.solo()));
    client::Battler bot = {{}, std::move(contestant.custom)};
    *bot.bot.mutable_spec() = contestant.built_in;
    return bot;
  }

  absl::Status NoteProgress(const v1::Tuning& tuning) {
    uint64_t games = 0;
    for (const v1::TuningRound& round : tuning.rounds()) games += round.games();
    const std::string text = absl::StrCat(
        Grouped(games), " games, ", tuning.next().is_last() ? "testing " : "",
        OneLine(tuning.best()));
    bar_.ShowText(
        std::min(static_cast<double>(games) / tuning.settings().games(), 1.0),
        text);
    // It may run for hours, so a log gets a line now and then.
    if (const auto now = Clock::now();
        !bar_.is_enabled() && now >= last_line_ + std::chrono::seconds(10)) {
      last_line_ = now;
      std::cerr << text << '\n';
    }
    if (!out_.is_wanted() || tuning.rounds().empty()) return absl::OkStatus();
    return client::WriteFile(out_.path(), TuningJson(tuning));
  }

  using Clock = std::chrono::steady_clock;

  std::vector<std::string> names_;
  std::vector<std::string> parameters_;
  std::vector<std::string> rivals_;
  FlagText games_;
  FlagText format_;
  FlagText html_;
  OutFile out_;
  RulesFlags solo_;
  BattleFlags battle_;
  BotFlags bots_;
  ServerFlags server_;
  ProgressBar bar_{"tune"};
  Clock::time_point last_line_ = Clock::now();
};

}  // namespace

std::unique_ptr<Command> MakeTuneCommand() {
  return std::make_unique<TuneCommand>();
}

}  // namespace snakepit::cli
