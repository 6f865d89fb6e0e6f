// snakepit contest final

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/interrupt.h"
#include "client/cli/base/text.h"
#include "client/cli/bots/contestant.h"
#include "client/cli/commands/contest_command.h"
#include "client/cli/flags/contest_flags.h"
#include "client/cli/output/cells.h"
#include "client/cli/output/contest_tables.h"
#include "client/cli/output/progress_bar.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli {
namespace {

// Returns the path of each USER.py and USER/bot.py, by user.
absl::StatusOr<std::map<std::string, std::string>> FindBotFiles(
    const std::string& folder) {
  std::map<std::string, std::string> files;
  std::error_code error;
  for (const auto& item : std::filesystem::directory_iterator(folder, error)) {
    const std::filesystem::path& path = item.path();
    const std::string name = path.filename();
    std::error_code ignored;
    const bool is_folder = item.is_directory(ignored);
    if (name.starts_with('.') || name.starts_with("__") ||
        !(is_folder || absl::EndsWithIgnoreCase(name, ".py")))
      continue;
    ASSIGN_OR_RETURN(
        const std::string user,
        RequiredText("a file's name", is_folder ? name : path.stem().string()));
    if (!files.emplace(user, is_folder ? path / "bot.py" : path).second)
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(folder), " has two bots of ", Quoted(user)));
  }
  if (!error && files.size() >= 2) return files;
  return absl::InvalidArgumentError(absl::StrCat(
      "--from ", Quoted(folder), ": ",
      error ? error.message()
            : "it must hold two or more of USER.py or USER/bot.py"));
}

// One write, since each bot has a thread.
void ShowBotFailure(const std::string& user, absl::string_view message) {
  std::cerr << absl::StrCat("The bot of ", Quoted(user),
                            " failed: ", Printable(message), "\n");
}

// Stands in for a bot that cannot run, so that the final need not wait for it.
client::CustomBot BrokenBot() {
  return client::FunctionBot("broken", [](const client::Board&) {
    return absl::UnknownError("it cannot run");
  });
}

void PlayHeldBot(const client::Contests& contests, const std::string& contest,
                 client::ContestBot bot, bool has_failed) {
  // Ctrl-C also stops the bots, so it must end the call before they answer.
  const std::stop_token stop = InterruptToken();
  client::EntryObserver observer;
  observer.on_failure = [&](const client::BotFailure& failure) {
    if (!std::exchange(has_failed, true))
      ShowBotFailure(bot.name, failure.message);
  };
  const absl::Status status =
      contests.Join(contest, bot, 0, observer, stop).status;
  if (status.ok() || stop.stop_requested() || absl::IsAborted(status)) return;
  bot.bot = BrokenBot();
  // If the server lets the stand-in play, the fault was the bot's.
  if (contests.Join(contest, bot, 0, {}, stop).entry.id() != 0)
    ShowBotFailure(bot.name, status.message());
}

class ContestFinalCommand final : public ContestCommand {
  void AddFlags(std::vector<Flag>& flags) override {
    flags.insert(
        flags.end(),
        {{"--bracket", "", "Play a knock-out, and not a round robin",
          &is_bracket_},
         settings_.Make("--games", "N",
                        "For each two that meet; even (default 4)"),
         {"--wait", "TIME",
          "For the absent, once only their games are left (default 5m)",
          &wait_},
         top_.Make("--top", "N", "Only the best N users play (default: all)"),
         {"--entry", "ENTRY",
          "One that plays, by name or id; repeat it, the best seed first",
          &entries_},
         {"--from", "FOLDER",
          "Run its USER.py and USER/bot.py here, in place of the ladder's "
          "entries",
          &folder_},
         settings_.Make("--threads", "N",
                        "Games at a time (default: any number, or with --from "
                        "half the CPUs)",
                        "games_at_once"),
         {"--detach", "", "Only begin it; the server plays on", &detaches_}});
    server().set_default_resume_timeout("60m");
  }

  absl::StatusOr<v1::StartFinalRequest> ReadRequest() const {
    v1::StartFinalRequest request;
    v1::FinalSettings& settings = *request.mutable_settings();
    settings.set_is_bracket(is_bracket_);
    // Bots that share a CPU would make each other late.
    if (folder_)
      settings.set_games_at_once(
          std::max(std::thread::hardware_concurrency() / 2, 1U));
    RETURN_IF_ERROR(settings_.SetIn(settings));
    RETURN_IF_ERROR(top_.SetIn(request));
    if (wait_.has_value()) {
      ASSIGN_OR_RETURN(const uint32_t seconds, ParseWait("--wait", *wait_));
      settings.set_wait_seconds(seconds);
    }
    for (const std::string& entry : entries_) {
      ASSIGN_OR_RETURN(*request.add_entries(), RequiredText("--entry", entry));
    }
    if (folder_ ? request.has_top() || !entries_.empty() || detaches_
                : request.has_top() && !entries_.empty())
      return absl::InvalidArgumentError(
          "give only one of --top, --entry and --from, and no --detach with "
          "--from");
    return request;
  }

  absl::Status RunOn(const client::Contests& contests,
                     const std::string& contest) override {
    ASSIGN_OR_RETURN(v1::StartFinalRequest request, ReadRequest());
    request.set_contest(contest);
    if (folder_.has_value()) return RunFromFolder(contests, std::move(request));
    ASSIGN_OR_RETURN(const v1::Final final, contests.StartFinal(request));
    return Follow(contests, contest, final);
  }

  absl::Status RunFromFolder(const client::Contests& contests,
                             v1::StartFinalRequest request) {
    const std::string& contest = request.contest();
    ASSIGN_OR_RETURN(const auto files, FindBotFiles(*folder_));
    ASSIGN_OR_RETURN(const v1::Standings before,
                     contests.GetStandings(contest));
    const BotOptions options = {
        .move_timeout = std::chrono::milliseconds(
            before.contest().settings().move_timeout_ms()),
        .is_muted = true,
        .will_battle = true};
    std::vector<std::pair<client::ContestBot, bool>> bots;
    for (const auto& [user, path] : files) {
      const auto opened = OpenCustomBot(path, options, 1);
      if (!opened.ok()) ShowBotFailure(user, opened.status().message());
      bots.emplace_back(
          client::ContestBot{.name = user,
                             .bot = opened.ok() ? **opened : BrokenBot(),
                             .is_held = true},
          !opened.ok());
      request.add_held_for(user);
    }
    absl::StatusOr<v1::Final> final = contests.StartFinal(request);
    // The same command goes on with a final that it has left.
    if (absl::IsFailedPrecondition(final.status()) &&
        !before.finals().empty() &&
        std::ranges::none_of(
            before.finals().rbegin()->entries(), [&](const auto& entry) {
              return std::ranges::count(before.entries(), entry.id(),
                                        &v1::ContestEntry::id) > 0;
            })) {
      final = *before.finals().rbegin();
    }
    RETURN_IF_ERROR(final.status());
    // Their calls end with the final, or with whatever keeps us from following
    // it.
    std::vector<std::jthread> players;
    players.reserve(bots.size());
    for (const auto& [bot, has_failed] : bots)
      players.emplace_back(PlayHeldBot, std::cref(contests), contest, bot,
                           has_failed);
    RETURN_IF_ERROR(Follow(contests, contest, *std::move(final)));
    const auto broken = std::ranges::count(
        bots, true, &std::pair<client::ContestBot, bool>::second);
    if (broken == 0) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        Plural(broken, "bot"), " could not be started, and missed every move"));
  }

  absl::Status Follow(const client::Contests& contests,
                      const std::string& contest, v1::Final final) const {
    using Clock = std::chrono::steady_clock;
    const std::stop_token stop = InterruptToken();
    std::cerr << "Final " << final.number() << " is running, with "
              << final.entries_size() << " entries and "
              << Plural(final.planned_games(), "game") << ".\n";
    if (detaches_) return absl::OkStatus();
    ProgressBar bar("final");
    for (Clock::time_point heard = Clock::now();
         final.state() == v1::FINAL_STATE_RUNNING;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(250));
      if (stop.stop_requested()) {
        return absl::CancelledError(
            folder_ ? "stopped; run this again to go on, before the final's "
                      "wait is over"
                    : "stopped watching; the server plays on");
      }
      const absl::StatusOr<v1::Standings> now = contests.GetStandings(contest);
      if (absl::IsUnavailable(now.status()) &&
          Clock::now() < heard + std::chrono::hours(1))
        continue;
      RETURN_IF_ERROR(now.status());
      heard = Clock::now();
      if (std::cmp_less(now->finals_size(), final.number()))
        return absl::NotFoundError("the server no longer has this final");
      const bool was_waiting = final.has_waits_until();
      final = now->finals(final.number() - 1);
      if (final.has_waits_until() && !was_waiting) {
        bar.Erase();
        std::cerr << DescribeWait(final) << '\n';
      }
      bar.Show(final.games(), final.planned_games());
    }
    bar.Erase();
    std::cout << FinalTable(final);
    return final.state() == v1::FINAL_STATE_FINISHED
               ? absl::OkStatus()
               : absl::AbortedError("the final was called off");
  }

  bool is_bracket_ = false;
  NumberFlags settings_;
  FlagText wait_;
  NumberFlags top_;
  std::vector<std::string> entries_;
  FlagText folder_;
  bool detaches_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeContestFinalCommand() {
  return std::make_unique<ContestFinalCommand>();
}

}  // namespace snakepit::cli
