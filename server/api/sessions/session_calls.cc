#include "server/api/sessions/session_calls.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "server/api/convert/game.h"
#include "server/api/convert/replay_reader.h"
#include "server/api/sessions/stored_rules.h"
#include "server/base/errors.h"
#include "server/base/stable_hash.h"
#include "server/base/status_macros.h"
#include "server/common/bot_seed.h"
#include "server/sessions/session_upload.h"

namespace snakepit {
namespace {

constexpr size_t kMaxRequestIdBytes = 128;
// So few moves take less time than handing them to a worker would.
constexpr size_t kMaxInlineMoves = 256;

absl::StatusOr<RequestKey> ReadRequestKey(const CallContext& call,
                                          const std::string& id,
                                          const std::string& content) {
  RETURN_IF_ERROR(
      CheckRange("the length of request_id", id.size(), 0, kMaxRequestIdBytes));
  return RequestKey{call.owner, id, StableHash(content)};
}

absl::Status StoreAndReply(const CallContext& call, SessionUpload& upload,
                           const RequestKey& key, const v1::BotSpec& rival,
                           v1::Session* reply) {
  std::string rules = call.sessions.is_durable()
                          ? EncodeStoredRules(upload.session().setup(), rival)
                          : "";
  ASSIGN_OR_RETURN(const std::shared_ptr<Session> session,
                   upload.Add(key, std::move(rules), call.quotas.sessions));
  WriteSession(*session, *session->game(), reply);
  return absl::OkStatus();
}

template <typename Request>
absl::StatusOr<std::shared_ptr<Session::Mover>> BeginMoving(
    const CallContext& call, const Request& request) {
  ASSIGN_OR_RETURN(const auto session,
                   call.sessions.Find(call.owner, request.session_id()));
  return session->BeginMoving(request.has_expected_step()
                                  ? std::optional(request.expected_step())
                                  : std::nullopt);
}

class SessionFromReplaySink final
    : public Sink<v1::CreateSessionFromReplayRequest,
                  v1::CreateSessionFromReplayResponse> {
 public:
  explicit SessionFromReplaySink(const CallContext& call)
      : call_(call),
        reader_(call, ReplayReader::Purpose::kToPlayOn),
        rival_memory_(call.LeaseMemory()) {}

  absl::Status Push(
      const v1::CreateSessionFromReplayRequest& request) override {
    RETURN_IF_ERROR(reader_.Push(request));
    if (request.has_header()) {
      ASSIGN_OR_RETURN(key_,
                       ReadRequestKey(call_, request.request_id(),
                                      request.header().SerializeAsString()));
      RETURN_IF_ERROR(rival_memory_.Resize(
          request.header().rules().rival().SpaceUsedLong()));
      rival_ = request.header().rules().rival();
    }
    key_.content_hash =
        StableHash(request.chunk().SerializeAsString(), key_.content_hash);
    return absl::OkStatus();
  }

  absl::StatusOr<Progress> Digest(
      const v1::CreateSessionFromReplayRequest& /*request*/,
      ShouldPause should_pause) override {
    return reader_.Digest(should_pause);
  }

  absl::StatusOr<Progress> End(v1::CreateSessionFromReplayResponse& response,
                               ShouldPause should_pause) override {
    if (!upload_.has_value()) {
      ASSIGN_OR_RETURN(CheckedReplay replay, reader_.Finish());
      SessionIdentity identity = SessionIdentity::Draw(replay.match.seed());
      upload_.emplace(call_.sessions, Session::FromReplay(std::move(replay),
                                                          std::move(identity)));
    }
    ASSIGN_OR_RETURN(const bool is_stored, upload_->StoreMoves(should_pause));
    if (!is_stored) return Progress::kPaused;
    RETURN_IF_ERROR(StoreAndReply(call_, *upload_, key_, rival_,
                                  response.mutable_session()));
    return Progress::kDone;
  }

 private:
  const CallContext call_;
  ReplayReader reader_;
  RequestKey key_;
  v1::BotSpec rival_;
  Lease rival_memory_;
  std::optional<SessionUpload> upload_;
};

}  // namespace

void WriteSession(const Session& session, const Game& game,
                  v1::Session* message) {
  message->set_id(session.id());
  message->set_watch_id(session.identity().watch_id);
  Write(session.setup(), message->mutable_rules());
  if (const auto seed = session.VisibleSeed(game)) {
    message->set_seed(*seed);
    message->set_bot_seed(BotSeed(*seed, /*seat=*/0));
  }
  Write(game, message->mutable_state());
}

absl::StatusOr<Work> CreateSession(const CallContext& call,
                                   const v1::CreateSessionRequest& request,
                                   v1::CreateSessionResponse& response) {
  return Once([call, &request, &response]() -> absl::Status {
    ASSIGN_OR_RETURN(const RequestKey key,
                     ReadRequestKey(call, request.request_id(),
                                    request.SerializeAsString()));
    ASSIGN_OR_RETURN(Setup setup, ReadRules(request.rules()));
    const auto seed =
        request.has_seed() ? std::optional(request.seed()) : std::nullopt;
    ASSIGN_OR_RETURN(
        auto session,
        Session::Create(std::move(setup), SessionIdentity::Draw(seed),
                        {call.limits.max_moves, call.LeaseMemory()}));
    SessionUpload upload(call.sessions, std::move(session));
    return StoreAndReply(call, upload, key, request.rules().rival(),
                         response.mutable_session());
  });
}

std::unique_ptr<Sink<v1::CreateSessionFromReplayRequest,
                     v1::CreateSessionFromReplayResponse>>
CreateSessionFromReplay(const CallContext& call) {
  return std::make_unique<SessionFromReplaySink>(call);
}

absl::Status GetSession(const CallContext& call,
                        const v1::GetSessionRequest& request,
                        v1::GetSessionResponse& response) {
  ASSIGN_OR_RETURN(const auto session,
                   call.sessions.FindToRead(call.owner, request.session_id()));
  WriteSession(*session, *session->game(), response.mutable_session());
  // Whoever came with the watch id must not learn the real one.
  response.mutable_session()->set_id(request.session_id());
  return absl::OkStatus();
}

absl::Status ListSessions(const CallContext& call,
                          const v1::ListSessionsRequest& request,
                          v1::ListSessionsResponse& response) {
  const size_t page_size = PageSize(request.page_size());
  auto sessions =
      call.sessions.List(call.owner, request.page_token(), page_size + 1);
  if (sessions.size() > page_size) {
    sessions.pop_back();
    response.set_next_page_token(sessions.back()->id());
  }
  for (const auto& session : sessions) {
    v1::SessionListing* const listing = response.add_sessions();
    listing->set_id(session->id());
    listing->set_width(session->setup().rules.width);
    listing->set_height(session->setup().rules.height);
    Write(session->game()->score(), listing->mutable_score());
  }
  return absl::OkStatus();
}

absl::StatusOr<Work> DeleteSession(const CallContext& call,
                                   const v1::DeleteSessionRequest& request,
                                   v1::DeleteSessionResponse& /*response*/) {
  return [call, &request, is_removed = false](
             ShouldPause should_pause) mutable -> absl::StatusOr<Progress> {
    if (!std::exchange(is_removed, true)) {
      RETURN_IF_ERROR(call.sessions.Remove(call.owner, request.session_id()));
    }
    return call.sessions.FinishRemoving(request.session_id(), should_pause)
               ? Progress::kDone
               : Progress::kPaused;
  };
}

absl::StatusOr<Work> SubmitMoves(const CallContext& call,
                                 const v1::SubmitMovesRequest& request,
                                 v1::SubmitMovesResponse& response) {
  ASSIGN_OR_RETURN(std::vector<Direction> moves,
                   ReadMoves(request.moves(), "moves"));
  RETURN_IF_ERROR(
      CheckRange("the length of moves", moves.size(), 1, kMovesPerMessage));
  ASSIGN_OR_RETURN(const auto mover, BeginMoving(call, request));
  const bool is_quick = moves.size() <= kMaxInlineMoves &&
                        !call.sessions.is_durable() &&
                        !mover->match().game().position().has_rival();
  Work work = [mover, moves = std::move(moves), &response](
                  ShouldPause should_pause) -> absl::StatusOr<Progress> {
    const std::span<const Direction> left =
        std::span(moves).subspan(response.steps_played());
    ASSIGN_OR_RETURN(const size_t played, mover->PlayMoves(left, should_pause));
    response.set_steps_played(response.steps_played() + played);
    const Game& game = mover->match().game();
    if (played < left.size() && !game.is_over()) return Progress::kPaused;
    WriteSession(mover->session(), game, response.mutable_session());
    return Progress::kDone;
  };
  if (!is_quick) return work;
  RETURN_IF_ERROR(work([] { return false; }).status());
  return Work();
}

absl::StatusOr<Work> RunBot(const CallContext& call,
                            const v1::RunBotRequest& request,
                            v1::RunBotResponse& response) {
  ASSIGN_OR_RETURN(ResolvedBot bot, ReadBot(request.bot(), "bot"));
  const uint64_t steps = request.has_steps() ? request.steps() : kNoLimit;
  RETURN_IF_ERROR(CheckRange("steps", steps, 1, kNoLimit));
  ASSIGN_OR_RETURN(const auto mover, BeginMoving(call, request));
  const uint64_t first_step = mover->match().game().score().steps;
  const uint64_t last_step =
      first_step + std::min(steps, kNoLimit - first_step);
  return [mover, bot = std::move(bot), first_step, last_step,
          &response](ShouldPause should_pause) -> absl::StatusOr<Progress> {
    RETURN_IF_ERROR(mover->SeatPlayer(bot));
    RETURN_IF_ERROR(mover->PlayBot(last_step, should_pause));
    const Match& match = mover->match();
    const Game& game = match.game();
    if (game.score().steps < last_step && !game.is_over())
      return Progress::kPaused;
    WriteSession(mover->session(), game, response.mutable_session());
    response.set_steps_played(game.score().steps - first_step);
    response.set_reason(ToProto(match.LastReason()));
    if (!game.is_over()) response.set_route(Letters(match.RouteAhead()));
    Write(match.Counters(), response.mutable_counters());
    return Progress::kDone;
  };
}

}  // namespace snakepit
