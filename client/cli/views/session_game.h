// The game that a view shows, which is a session on the server.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_SESSION_GAME_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_SESSION_GAME_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/views/view.h"
#include "snakepit/client.h"

namespace snakepit::cli::terminal {

// Holds one session at a time, and deletes it when done with it. Start or Load
// must succeed before any other call.
class SessionGame {
 public:
  explicit SessionGame(client::Client client) : client_(std::move(client)) {}
  SessionGame(const SessionGame&) = delete;
  SessionGame& operator=(const SessionGame&) = delete;
  ~SessionGame() { Delete(); }

  absl::Status Start(const v1::Rules& rules, uint64_t seed);
  // Starts another game under the rules that were given to Start.
  absl::Status Restart(uint64_t seed) { return Start(rules_, seed); }
  absl::Status Load(const client::Replay& replay);

  const v1::Session& session() const { return session_; }
  uint64_t seed() const { return session_.seed(); }
  uint64_t step() const { return session_.state().score().steps(); }
  bool is_over() const;
  client::Board board() const;
  // Empty unless a built-in bot made the last move.
  const Intent& intent() const { return intent_; }

  absl::Status Move(const std::string& moves);
  absl::Status RunBot(const v1::BotSpec& bot, uint64_t steps,
                      const std::stop_token& stop);
  absl::StatusOr<v1::SuggestMoveResponse> Ask(const v1::BotSpec& bot) const;
  // Ends the game, for a bot whose failure the server cannot see.
  void Forfeit(v1::Outcome outcome);

  // Call it often, so that the session outlasts a long pause.
  absl::Status KeepAlive();

  absl::StatusOr<client::Replay> GetReplay() const;
  // Saves the replay to a new file in the current folder. Returns a sentence
  // that names the file, or the failure.
  std::string SaveToNewFile() const;

 private:
  using Clock = std::chrono::steady_clock;

  absl::Status Adopt(absl::StatusOr<v1::Session> session);
  void Update(v1::Session session, Intent intent = {});
  void Delete();

  const client::Client client_;
  v1::Rules rules_;
  v1::Session session_;
  Intent intent_;
  uint64_t sessions_made_ = 0;
  Clock::time_point last_call_;
};

// A view in which games are played, one seed after another.
class SessionView : public View {
 public:
  // `game` must outlive the view. If `is_shared`, it shows how others can
  // watch.
  SessionView(SessionGame& game, const Pace& pace, bool is_shared)
      : View(pace), game_(game), is_shared_(is_shared) {}

  // Saves, restarts, or goes to the next seed.
  absl::Status Press(Key key, const std::stop_token& stop) override;
  bool CanAdvance() const override { return !game_.is_over(); }
  absl::Status Refresh() override { return game_.KeepAlive(); }

 protected:
  // Adds those keys, unless the game cannot be restarted now, and the footnote.
  void AddHelp(Scene& scene) const;

  SessionGame& game_;
  // A message that is shown until the next step.
  std::string notice_;

 private:
  virtual bool CanRestart() const { return true; }
  virtual void OnRestart() = 0;

  const bool is_shared_;
};

// Prints the game's result once its view has closed with `status`, and saves
// the replay to `out` if that is set. Does neither after an error other than
// CANCELLED. Returns `status`, or the failure to save.
absl::Status ConcludeGame(const SessionGame& game,
                          const std::optional<std::string>& out,
                          absl::Status status);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_SESSION_GAME_H_
