// EvaluationService.Play, which evaluation_calls.h declares.

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "server/api/convert/game.h"
#include "server/api/convert/result_writer.h"
#include "server/api/convert/results.h"
#include "server/api/evaluation/evaluation_calls.h"
#include "server/api/evaluation/play_messages.h"
#include "server/api/turn_conversation.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/runs/custom_run.h"

namespace snakepit {
namespace {

constexpr size_t kMaxTextBytes = 1024;

absl::StatusOr<CustomRun::Spec> ReadStart(const v1::PlayStart& start,
                                          const Limits& limits) {
  RETURN_IF_ERROR(CheckRange("the number of start.bots", start.bots_size(), 1,
                             kMaxBotsInCall));
  std::vector<uint32_t> games_at_once;
  uint64_t all_at_once = 0;
  for (const v1::CustomBot& bot : start.bots()) {
    RETURN_IF_ERROR(CheckRange("the length of start.bots.name",
                               bot.name().size(), 1, kMaxTextBytes));
    games_at_once.push_back(std::max(bot.games_at_once(), 1U));
    all_at_once += games_at_once.back();
  }
  RETURN_IF_ERROR(limits.games_at_once().Check(all_at_once));
  ASSIGN_OR_RETURN(Setup setup, ReadRules(start.rules()));
  ASSIGN_OR_RETURN(Seeds seeds, ReadSeeds(start.seeds(), limits));
  RETURN_IF_ERROR(CheckRange("start.first_index", start.first_index(), 0,
                             seeds.count() - 1));
  // A rival that refuses these rules should do so before any message.
  RETURN_IF_ERROR(
      Match::Start(setup, seeds.Draw(start.first_index()), {}).status());
  return CustomRun::Spec{
      .setup = std::move(setup),
      .seeds = std::move(seeds),
      .first_index = start.first_index(),
      .games_at_once = std::move(games_at_once),
      .recording = {.moves = start.include_moves(),
                    .apple_steps = start.include_apple_steps()},
      .max_moves = limits.max_moves};
}

class PlayConversation final
    : public RunConversation<v1::PlayRequest, v1::PlayResponse, CustomRun> {
 public:
  using RunConversation::RunConversation;

 private:
  absl::Status TakeAnswers(const v1::PlayRequest& request) override {
    for (const v1::Answer& message : request.answers()) {
      RETURN_IF_ERROR(
          CheckRange("answers.bot", message.bot(), 0, writers_.size() - 1));
      ASSIGN_OR_RETURN(auto answer,
                       ReadAnswer(message, counter_names_[message.bot()]));
      RETURN_IF_ERROR(
          run_->Take({message.game(), message.bot()}, std::move(answer)));
    }
    return request.answers().empty() ? absl::OkStatus() : AccountForMemory();
  }

  absl::StatusOr<Reply> PlayOn(v1::PlayResponse& response,
                               ShouldPause should_pause) override {
    // Waiting results go out before more games are played, to bound memory.
    if (WriteResults(response)) return Reply::kMessage;
    if (std::ranges::all_of(writers_, &ResultWriter::has_ended))
      return Reply::kEnd;

    size_t bytes = 0;
    const auto add_turn = [&](CustomRun::Turn turn) {
      bytes += WriteTurn(std::move(turn), response.add_turns());
    };
    for (bool more = true; more;) {
      ASSIGN_OR_RETURN(more, run_->Advance(add_turn));
      more = more && bytes < kFullMessageBytes && !should_pause();
    }
    RETURN_IF_ERROR(AccountForMemory());
    CollectResults();
    return WriteResults(response) || bytes > 0 ? Reply::kMessage
                                               : Reply::kNothing;
  }

  absl::Status Begin(const v1::PlayRequest& request) override {
    const v1::PlayStart& start = request.start();
    ASSIGN_OR_RETURN(CustomRun::Spec spec, ReadStart(start, call().limits));
    v1::Run run;
    WriteRun(spec.setup, spec.seeds, &run);
    // Each bot's writer has a copy of the run, and the spec has the seeds.
    start_bytes_ = start.bots_size() * (run.SpaceUsedLong() + kMaxTextBytes) +
                   start.seeds().ranges_size() * 2 * sizeof(SeedRange);
    RETURN_IF_ERROR(memory_.Resize(start_bytes_));
    for (const v1::CustomBot& bot : start.bots()) {
      run.mutable_bot()->set_name(bot.name());
      writers_.emplace_back(run, start, call().metrics);
    }
    counter_names_.resize(writers_.size());
    SetMoveTimeout(start.move_timeout_ms());
    spec.move_timeout = move_timeout_;
    run_.emplace(std::move(spec), clock_);
    return AccountForMemory();
  }

  absl::Status AccountForMemory() {
    uint64_t bytes = start_bytes_ + run_->bytes();
    for (const ResultWriter& writer : writers_) bytes += writer.tally_bytes();
    return memory_.Resize(bytes);
  }

  void CollectResults() {
    for (auto round = run_->TakeFinished(); !round.empty();
         round = run_->TakeFinished()) {
      for (size_t bot = 0; bot < round.size(); ++bot)
        writers_[bot].Add(std::move(round[bot]));
    }
    if (run_->is_done())
      std::ranges::for_each(writers_, &ResultWriter::CutShort);
  }

  bool WriteResults(v1::PlayResponse& response) {
    for (size_t bot = 0; bot < writers_.size(); ++bot) {
      if (!writers_[bot].WriteNext(*response.mutable_results())) continue;
      response.set_results_bot(bot);
      return true;
    }
    response.clear_results();
    return false;
  }

  uint64_t start_bytes_ = 0;
  // One of each for every bot.
  std::vector<ResultWriter> writers_;
  std::vector<std::set<std::string>> counter_names_;
};

}  // namespace

std::unique_ptr<Conversation<v1::PlayRequest, v1::PlayResponse>> Play(
    const CallContext& call) {
  return std::make_unique<PlayConversation>(call);
}

}  // namespace snakepit
