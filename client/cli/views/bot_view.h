// The view of `watch BOT`: a bot's games, one seed after another.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_BOT_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_BOT_VIEW_H_

#include <memory>
#include <string>

#include "client/cli/bots/contestant.h"
#include "client/cli/views/session_game.h"

namespace snakepit::cli::terminal {

class BotView final : public SessionView {
 public:
  BotView(SessionGame& game, Contestant contestant, const Pace& pace,
          bool is_shared)
      : SessionView(game, pace, is_shared),
        contestant_(std::move(contestant)) {}

  // Why a bot of the user's own forfeited the current game, in full.
  const absl::Status& failure() const { return failure_; }

  absl::Status Advance(uint64_t steps, const std::stop_token& stop) override;
  Scene Describe() const override;

 private:
  void OnRestart() override;
  absl::Status AdvanceOwnBot(uint64_t steps, const std::stop_token& stop);
  absl::Status Forfeit(const absl::Status& failure);

  const Contestant contestant_;
  // Made for each game, if the contestant is not built in.
  std::unique_ptr<client::Bot> own_bot_;
  absl::Status failure_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_BOT_VIEW_H_
