// The calls of ContestService. contests.proto documents their messages and
// errors.
//
// Those from ListContests on only read, and reveal no secret, so they may also
// serve a visitor of the web pages (see Gate::AdmitVisitor).

#ifndef SNAKEPIT_SERVER_API_CONTESTS_CONTEST_CALLS_H_
#define SNAKEPIT_SERVER_API_CONTESTS_CONTEST_CALLS_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/contests.pb.h"

namespace snakepit {

absl::StatusOr<Work> CreateContest(const CallContext& call,
                                   const v1::CreateContestRequest& request,
                                   v1::CreateContestResponse& response);
absl::StatusOr<Work> CloseContest(const CallContext& call,
                                  const v1::CloseContestRequest& request,
                                  v1::CloseContestResponse& response);
absl::StatusOr<Work> CorrectContest(const CallContext& call,
                                    const v1::CorrectContestRequest& request,
                                    v1::CorrectContestResponse& response);
absl::StatusOr<Work> StartFinal(const CallContext& call,
                                const v1::StartFinalRequest& request,
                                v1::StartFinalResponse& response);
absl::StatusOr<Work> ListContestActs(const CallContext& call,
                                     const v1::ListContestActsRequest& request,
                                     v1::ListContestActsResponse& response);
absl::StatusOr<Work> DeleteContest(const CallContext& call,
                                   const v1::DeleteContestRequest& request,
                                   v1::DeleteContestResponse& response);

std::unique_ptr<Conversation<v1::SubmitEntryRequest, v1::SubmitEntryResponse>>
SubmitEntry(const CallContext& call);
std::unique_ptr<Conversation<v1::JoinLadderRequest, v1::JoinLadderResponse>>
JoinLadder(const CallContext& call);

absl::StatusOr<Work> ListContests(const CallContext& call,
                                  const v1::ListContestsRequest& request,
                                  v1::ListContestsResponse& response);
absl::StatusOr<Work> GetStandings(const CallContext& call,
                                  const v1::GetStandingsRequest& request,
                                  v1::GetStandingsResponse& response);
absl::StatusOr<Work> GetContestEntry(const CallContext& call,
                                     const v1::GetContestEntryRequest& request,
                                     v1::GetContestEntryResponse& response);
absl::StatusOr<Work> ListContestGames(
    const CallContext& call, const v1::ListContestGamesRequest& request,
    v1::ListContestGamesResponse& response);
absl::StatusOr<Work> GetContestReplay(
    const CallContext& call, const v1::GetContestReplayRequest& request,
    v1::GetContestReplayResponse& response);

SourceOr<v1::WatchStandingsResponse> WatchStandings(
    const CallContext& call, const v1::WatchStandingsRequest& request,
    const Waker& waker);
SourceOr<v1::WatchContestGameResponse> WatchContestGame(
    const CallContext& call, const v1::WatchContestGameRequest& request,
    const Waker& waker);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_CONTESTS_CONTEST_CALLS_H_
