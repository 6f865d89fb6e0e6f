// The calls of AnalysisService that judge runs: Summarize and Compare.

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"
#include "client/cpp/connection.h"
#include "client/cpp/replay_upload.h"
#include "client/cpp/runs/run_collector.h"
#include "snakepit/client.h"

namespace snakepit::client {
namespace {

constexpr int kGamesPerMessage = 2000;

// Moves cannot be checked without the rules.
bool HasMoves(const Results& results) {
  return results.run.rules_version() > 0 &&
         std::ranges::any_of(results.games, &v1::GameResult::has_moves);
}

void SendResults(
    const Results& results,
    const std::function<bool(const v1::SummarizeRequest&)>& write) {
  // Leaves room in a message for the rival's moves and for the counters.
  constexpr size_t kMostMoves = kMovesPerMessage / 4;
  v1::SummarizeRequest request;
  request.set_planned_games(results.run.planned_games());
  if (HasMoves(results)) *request.mutable_run() = results.run;
  size_t moves_in_request = 0;
  const auto flush = [&] {
    moves_in_request = 0;
    return write(std::exchange(request, {}));
  };
  for (const v1::GameResult& game : results.games) {
    const v1::MoveChunk& moves = game.moves();
    const size_t steps =
        std::max(moves.moves().size(), moves.rival_moves().size());
    if ((request.games_size() == kGamesPerMessage ||
         moves_in_request + steps > kMostMoves) &&
        !flush()) {
      return;
    }
    size_t first = 0;
    for (; steps - first > kMostMoves; first += kMostMoves) {
      *request.mutable_chunk() = ChunkOf(moves, first, kMostMoves);
      if (!flush()) return;
    }
    v1::GameResult* const sent = request.add_games();
    CopyScore(game, sent);
    if (game.has_moves())
      *sent->mutable_moves() = ChunkOf(moves, first, kMostMoves);
    moves_in_request += steps - first;
  }
  flush();
}

bool SendScores(const Scores& scores, uint64_t games_of_all_bots,
                const std::function<bool(const v1::CompareRequest&)>& write) {
  v1::CompareRequest request;
  *request.mutable_run() = scores.run;
  request.set_planned_games(games_of_all_bots);
  if (!write(request)) return false;
  request.Clear();
  // Each message overwrites the games of the last, which saves allocating them.
  int count = 0;
  for (const Scores::Game& game : scores.games) {
    v1::GameResult* const sent = count < request.games_size()
                                     ? request.mutable_games(count)
                                     : request.add_games();
    sent->set_seed(game.seed);
    v1::Score* const score = sent->mutable_score();
    score->set_outcome(game.outcome);
    score->set_steps(game.steps);
    score->set_apples(game.apples);
    score->set_direction_changes(game.direction_changes);
    count = (count + 1) % kGamesPerMessage;
    if (count == 0 && !write(request)) return false;
  }
  request.mutable_games()->DeleteSubrange(count, request.games_size() - count);
  return write(request);
}

}  // namespace

void Scores::Add(const v1::GameResult& game) {
  const v1::Score& score = game.score();
  games.push_back({game.seed(), score.outcome(), score.steps(), score.apples(),
                   score.direction_changes()});
}

absl::StatusOr<v1::Summary> Client::Summarize(const Results& results) const {
  const auto response =
      Call(*connection_)
          .Upload(connection_->analysis, &v1::AnalysisService::Stub::Summarize,
                  [&](auto write) { SendResults(results, write); });
  if (!response.ok()) return response.status();
  return response->summary();
}

absl::StatusOr<v1::CompareResponse> Client::Compare(
    const std::vector<Results>& bots) const {
  std::vector<Scores> scores;
  for (const Results& results : bots) {
    scores.push_back({results.run, {}});
    for (const v1::GameResult& game : results.games) {
      if (!game.has_seed())
        return absl::InvalidArgumentError("games.seed is required");
      scores.back().Add(game);
    }
    if (!HasMoves(results)) continue;
    absl::Status checked;
    RetryWindow retries(*connection_);
    do {
      checked = Summarize(results).status();
    } while (retries.WaitToRetry(checked));
    if (checked.ok()) continue;
    return absl::Status(checked.code(),
                        absl::StrCat(Quoted(results.run.bot().name()), ": ",
                                     checked.message()));
  }
  return CompareScores(scores);
}

absl::StatusOr<v1::CompareResponse> Client::CompareScores(
    const std::vector<Scores>& bots) const {
  uint64_t games = 0;
  for (const Scores& scores : bots) games += scores.games.size();
  const auto send = [&](auto write) {
    for (const Scores& scores : bots) {
      if (!SendScores(scores, games, write)) return;
    }
  };
  // A draining server lets a run finish, and then refuses this.
  for (RetryWindow retries(*connection_);;) {
    auto response = Call(*connection_)
                        .Upload(connection_->analysis,
                                &v1::AnalysisService::Stub::Compare, send);
    absl::Status status = response.status();
    if (!retries.WaitToRetry(status)) return response;
  }
}

absl::Status Client::CheckRoomToCompare(uint64_t games) const {
  v1::CompareRequest request;
  request.set_planned_games(std::max<uint64_t>(games, 1));
  return Call(*connection_)
      .Upload(connection_->analysis, &v1::AnalysisService::Stub::Compare,
              [&](auto write) { write(request); })
      .status();
}

}  // namespace snakepit::client
