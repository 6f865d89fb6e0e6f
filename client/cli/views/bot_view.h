// The view of `watch BOT`: a bot's games, one seed after another.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_BOT_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_BOT_VIEW_H_

#include <memory>
#include <string>

#include "client/cli/bots/contestant.h"
#include "client/cli/views/session_game.h"
#include "client/cli/views/view.h"

namespace snakepit::cli::terminal {

class BotView final : public View {
 public:
  // `game` must outlive the view. If `is_shared`, it shows how others can
  // watch.
  BotView(SessionGame& game, Contestant contestant, const Pace& pace,
          bool is_shared)
      : View(pace),
        game_(game),
        contestant_(std::move(contestant)),
        is_shared_(is_shared) {}

  // Why a bot of the user's own forfeited the current game, in full.
  const absl::Status& failure() const { return failure_; }

  absl::Status Press(Key key, const std::stop_token& stop) override;
  bool CanAdvance() const override { return !game_.is_over(); }
  absl::Status Advance(uint64_t steps, const std::stop_token& stop) override;
  absl::Status Refresh() override { return game_.KeepAlive(); }
  Scene Describe() const override;

 private:
  absl::Status AdvanceOwnBot(uint64_t steps, const std::stop_token& stop);
  absl::Status Forfeit(const absl::Status& failure);

  SessionGame& game_;
  const Contestant contestant_;
  const bool is_shared_;
  // Made for each game, if the contestant is not built in.
  std::unique_ptr<client::Bot> own_bot_;
  absl::Status failure_;
  // A message that is shown until the next step.
  std::string notice_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_BOT_VIEW_H_
