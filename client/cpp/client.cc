#include "snakepit/client.h"

#include <chrono>
#include <utility>

#include "client/cpp/connection.h"
#include "client/cpp/replay_upload.h"
#include "client/cpp/runs/run_collector.h"
#include "client/cpp/thinking.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "snakepit/board.h"
#include "snakepit/v1/backup.grpc.pb.h"

namespace snakepit::client {
namespace {

using Analysis = v1::AnalysisService::Stub;
using Bots = v1::BotService::Stub;
using Sessions = v1::SessionService::Stub;

template <typename Response>
absl::StatusOr<v1::Session> SessionOf(absl::StatusOr<Response> response) {
  if (!response.ok()) return response.status();
  return std::move(*response->mutable_session());
}

}  // namespace

Client::Client(std::shared_ptr<const Connection> connection)
    : connection_(std::move(connection)) {}

absl::StatusOr<Client> Client::Connect(const ConnectOptions& options) {
  auto connection = OpenConnection(options);
  if (!connection.ok()) return connection.status();
  return Client(*std::move(connection));
}

absl::Status Client::CheckHealth() const {
  namespace health = grpc::health::v1;
  Call call(*connection_);
  call.context()->set_deadline(std::chrono::system_clock::now() +
                               std::chrono::seconds(5));
  ASSIGN_OR_RETURN(
      const auto response,
      call.Unary(health::Health::NewStub(connection_->channel),
                 &health::Health::Stub::Check, health::HealthCheckRequest()));
  if (response.status() == health::HealthCheckResponse::SERVING)
    return absl::OkStatus();
  return absl::UnavailableError(
      "the server at " + connection_->options.address + " is not serving");
}

absl::Status Client::GetBackup(
    const std::function<absl::Status(const std::string&)>& on_bytes,
    const std::stop_token& stop) const {
  Call call(*connection_, stop);
  const auto stub = v1::BackupService::NewStub(connection_->channel);
  return call.Download(
      stub->GetBackup(call.context(), {}),
      [&](const auto& piece) { return on_bytes(piece.data()); });
}

absl::StatusOr<std::vector<v1::BotDescription>> Client::ListBots() const {
  std::vector<v1::BotDescription> bots;
  v1::ListBotsRequest request;
  do {
    ASSIGN_OR_RETURN(
        const auto page,
        Call(*connection_).Unary(connection_->bots, &Bots::ListBots, request));
    bots.insert(bots.end(), page.bots().begin(), page.bots().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return bots;
}

absl::StatusOr<v1::SuggestMoveResponse> Client::SuggestMove(
    const v1::SuggestMoveRequest& request) const {
  return Call(*connection_)
      .Unary(connection_->bots, &Bots::SuggestMove, request);
}

absl::StatusOr<v1::GetLoopResponse> Client::GetLoop(
    const v1::GetLoopRequest& request) const {
  return Call(*connection_).Unary(connection_->bots, &Bots::GetLoop, request);
}

absl::StatusOr<uint64_t> Client::CountLoops(uint32_t width,
                                            uint32_t height) const {
  v1::CountLoopsRequest request;
  request.set_width(width);
  request.set_height(height);
  ASSIGN_OR_RETURN(
      const auto response,
      Call(*connection_).Unary(connection_->bots, &Bots::CountLoops, request));
  return response.count();
}

absl::StatusOr<v1::DiagnoseResponse> Client::Diagnose(const Replay& replay,
                                                      bool review) const {
  v1::DiagnoseRequest first;
  first.set_review(review);
  return Call(*connection_)
      .Upload(connection_->analysis, &Analysis::Diagnose,
              [&](auto write) { SendReplay(replay, first, write); });
}

absl::StatusOr<v1::Session> Client::CreateSession(
    const v1::CreateSessionRequest& request) const {
  return SessionOf(
      Call(*connection_)
          .Unary(connection_->sessions, &Sessions::CreateSession, request));
}

absl::StatusOr<v1::Session> Client::CreateSessionFromReplay(
    const Replay& replay, const std::string& request_id) const {
  v1::CreateSessionFromReplayRequest first;
  first.set_request_id(request_id);
  return SessionOf(
      Call(*connection_)
          .Upload(connection_->sessions, &Sessions::CreateSessionFromReplay,
                  [&](auto write) { SendReplay(replay, first, write); }));
}

absl::StatusOr<v1::Session> Client::GetSession(
    const std::string& session_id) const {
  v1::GetSessionRequest request;
  request.set_session_id(session_id);
  return SessionOf(
      Call(*connection_)
          .Unary(connection_->sessions, &Sessions::GetSession, request));
}

absl::StatusOr<std::vector<v1::SessionListing>> Client::ListSessions() const {
  std::vector<v1::SessionListing> sessions;
  v1::ListSessionsRequest request;
  request.set_page_size(1000);
  do {
    ASSIGN_OR_RETURN(
        const auto page,
        Call(*connection_)
            .Unary(connection_->sessions, &Sessions::ListSessions, request));
    sessions.insert(sessions.end(), page.sessions().begin(),
                    page.sessions().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return sessions;
}

absl::Status Client::DeleteSession(const std::string& session_id) const {
  v1::DeleteSessionRequest request;
  request.set_session_id(session_id);
  return Call(*connection_)
      .Unary(connection_->sessions, &Sessions::DeleteSession, request)
      .status();
}

absl::StatusOr<v1::SubmitMovesResponse> Client::SubmitMoves(
    const v1::SubmitMovesRequest& request) const {
  v1::SubmitMovesRequest piece;
  piece.set_session_id(request.session_id());
  if (request.has_expected_step())
    piece.set_expected_step(request.expected_step());
  uint64_t played = 0;
  for (size_t first = 0;; first += kMovesPerMessage) {
    piece.set_moves(request.moves().substr(first, kMovesPerMessage));
    auto response =
        Call(*connection_)
            .Unary(connection_->sessions, &Sessions::SubmitMoves, piece);
    if (!response.ok()) return response;
    played += response->steps_played();
    const v1::Score& score = response->session().state().score();
    if (first + kMovesPerMessage >= request.moves().size() ||
        score.outcome() != v1::OUTCOME_IN_PROGRESS) {
      response->set_steps_played(played);
      return response;
    }
    piece.set_expected_step(score.steps());
  }
}

absl::StatusOr<v1::RunBotResponse> Client::RunBot(
    const v1::RunBotRequest& request, const std::stop_token& stop) const {
  return Call(*connection_, stop)
      .Unary(connection_->sessions, &Sessions::RunBot, request);
}

absl::StatusOr<v1::Session> Client::RunBot(const std::string& session_id,
                                           const CustomBot& bot,
                                           const std::stop_token& stop) const {
  const std::unique_ptr<Bot> player = bot.make();
  absl::StatusOr<v1::Session> session = GetSession(session_id);
  for (bool has_moved = false; session.ok(); has_moved = true) {
    Board board(session->rules(), session->state());
    if (board.is_over()) {
      if (!has_moved)
        return absl::FailedPreconditionError("the game has ended");
      player->OnGameOver(board);
      break;
    }
    v1::SubmitMovesRequest request;
    request.set_session_id(session_id);
    request.set_expected_step(board.step());
    absl::Status thought;
    if (!has_moved)
      thought = StartSafely(*player, board, {.bot_seed = session->bot_seed()});
    if (thought.ok()) {
      thought = ThinkAhead(bot, *player, board, stop, *request.mutable_moves(),
                           !has_moved);
    }
    if (!request.moves().empty()) session = SessionOf(SubmitMoves(request));
    if (!thought.ok()) return thought;
  }
  return session;
}

absl::StatusOr<Replay> Client::GetReplay(const std::string& session_id) const {
  v1::GetReplayRequest request;
  request.set_session_id(session_id);
  Call call(*connection_);
  Replay replay;
  const auto take = [&](const v1::GetReplayResponse& response) {
    if (response.has_header()) replay.header = response.header();
    Append(response.chunk(), replay.moves);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(call.Download(
      connection_->sessions->GetReplay(call.context(), request), take));
  return replay;
}

absl::Status Client::WatchSession(
    const std::string& session_id,
    const std::function<void(const Board&)>& on_state,
    const std::stop_token& stop) const {
  v1::WatchSessionRequest request;
  request.set_session_id(session_id);
  Call call(*connection_, stop);
  std::optional<Board> board;
  const auto take = [&](const v1::WatchSessionResponse& response) {
    if (response.has_snapshot())
      board.emplace(response.snapshot().rules(), response.snapshot().state());
    if (!board.has_value()) return absl::OkStatus();
    if (response.has_delta()) {
      RETURN_IF_ERROR(board->Apply(response.delta()));
    }
    on_state(*board);
    return absl::OkStatus();
  };
  return call.Download(
      connection_->sessions->WatchSession(call.context(), request), take);
}

Replay ReplayOf(const v1::Run& run, const v1::GameResult& game) {
  Replay replay;
  replay.header.set_rules_version(run.rules_version());
  v1::Rules& rules = *replay.header.mutable_rules() = run.rules();
  if (rules.random_walls() > 0) {
    *rules.mutable_walls() = game.walls();
    rules.clear_random_walls();
  }
  replay.header.set_seed(game.seed());
  *replay.header.mutable_score() = game.score();
  replay.moves = game.moves();
  replay.bot = run.bot();
  return replay;
}

}  // namespace snakepit::client
