#include "client/cli/views/session_game.h"

#include <filesystem>
#include <iostream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/files/stored_files.h"
#include "client/cli/output/summary_table.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

constexpr std::chrono::seconds kKeepAliveTime(2);

}  // namespace

absl::Status SessionGame::Start(const v1::Rules& rules, uint64_t seed) {
  v1::CreateSessionRequest request;
  *request.mutable_rules() = rules;
  request.set_seed(seed);
  // The server's copy of the rules lacks the rival's attachments.
  rules_ = request.rules();
  return Adopt(client_.CreateSession(request));
}

absl::Status SessionGame::Load(const client::Replay& replay) {
  return Adopt(client_.CreateSessionFromReplay(replay));
}

bool SessionGame::is_over() const {
  return session_.state().score().outcome() != v1::OUTCOME_IN_PROGRESS;
}

client::Board SessionGame::board() const {
  // A new index tells a bot of the user's own that a new game has begun.
  return {session_.rules(), session_.state(), sessions_made_ - 1};
}

absl::Status SessionGame::Move(const std::string& moves) {
  v1::SubmitMovesRequest request;
  request.set_session_id(session_.id());
  request.set_moves(moves);
  request.set_expected_step(step());
  ASSIGN_OR_RETURN(auto response, client_.SubmitMoves(request));
  Update(std::move(*response.mutable_session()));
  return absl::OkStatus();
}

absl::Status SessionGame::RunBot(const v1::BotSpec& bot, uint64_t steps,
                                 const std::stop_token& stop) {
  v1::RunBotRequest request;
  request.set_session_id(session_.id());
  *request.mutable_bot() = bot;
  request.set_steps(steps);
  request.set_expected_step(step());
  ASSIGN_OR_RETURN(auto response, client_.RunBot(request, stop));
  // A bot plans anew after an apple, so the rest of its route is void.
  if (response.session().state().steps_since_apple() == 0)
    response.clear_route();
  Update(std::move(*response.mutable_session()),
         {response.reason(), response.route()});
  return absl::OkStatus();
}

absl::StatusOr<v1::SuggestMoveResponse> SessionGame::Ask(
    const v1::BotSpec& bot) const {
  v1::SuggestMoveRequest request;
  *request.mutable_bot() = bot;
  *request.mutable_position() = session_.state().position();
  request.set_seed(seed());
  return client_.SuggestMove(request);
}

void SessionGame::Forfeit(v1::Outcome outcome) {
  session_.mutable_state()->mutable_score()->set_outcome(outcome);
}

absl::Status SessionGame::KeepAlive() {
  if (Clock::now() < last_call_ + kKeepAliveTime) return absl::OkStatus();
  last_call_ = Clock::now();
  return client_.GetSession(session_.id()).status();
}

absl::StatusOr<client::Replay> SessionGame::GetReplay() const {
  ASSIGN_OR_RETURN(auto replay, client_.GetReplay(session_.id()));
  // The server's score lacks a forfeit, which only this side knows of.
  if (is_over()) *replay.header.mutable_score() = session_.state().score();
  return replay;
}

std::string SessionGame::SaveToNewFile() const {
  std::string path = absl::StrCat("replay-", seed(), ".json");
  std::error_code error;
  for (int copy = 2; std::filesystem::exists(path, error); ++copy)
    path = absl::StrCat("replay-", seed(), "-", copy, ".json");
  const absl::StatusOr<client::Replay> replay = GetReplay();
  const absl::Status status =
      replay.ok() ? client::WriteReplayFile(path, *replay) : replay.status();
  return status.ok() ? absl::StrCat("Saved as ", path)
                     : absl::StrCat("Not saved: ", status.message());
}

absl::Status SessionGame::Adopt(absl::StatusOr<v1::Session> session) {
  if (!session.ok()) return session.status();
  Delete();
  ++sessions_made_;
  Update(*std::move(session));
  return absl::OkStatus();
}

void SessionGame::Update(v1::Session session, Intent intent) {
  session_ = std::move(session);
  intent_ = std::move(intent);
  last_call_ = Clock::now();
}

void SessionGame::Delete() {
  // If this fails, the session expires by itself.
  if (sessions_made_ > 0) client_.DeleteSession(session_.id()).IgnoreError();
}

absl::Status SessionView::Press(Key key, const std::stop_token& /*stop*/) {
  if (key == 'v') notice_ = game_.SaveToNewFile();
  if ((key != 'r' && key != 'n') || !CanRestart()) return absl::OkStatus();
  OnRestart();
  notice_.clear();
  return game_.Restart(game_.seed() + (key == 'n' ? 1 : 0));
}

void SessionView::AddHelp(Scene& scene) const {
  if (CanRestart()) {
    scene.keys.insert(scene.keys.end(),
                      {{"r", "restart"}, {"n", "next seed"}, {"v", "save"}});
  }
  if (is_shared_) {
    scene.footnote =
        "To watch: snakepit watch --session " + game_.session().watch_id();
  }
}

absl::Status ConcludeGame(const SessionGame& game,
                          const std::optional<std::string>& out,
                          absl::Status status) {
  if (!status.ok() && !absl::IsCancelled(status)) return status;
  client::Replay replay;
  *replay.header.mutable_rules() = game.session().rules();
  replay.header.set_seed(game.seed());
  *replay.header.mutable_score() = game.session().state().score();
  if (out.has_value()) {
    ASSIGN_OR_RETURN(auto whole, game.GetReplay());
    RETURN_IF_ERROR(client::WriteReplayFile(*out, whole));
    *replay.header.mutable_score() = whole.header.score();
  }
  std::cout << DescribeReplay(replay) << std::flush;
  return status;
}

}  // namespace snakepit::cli::terminal
