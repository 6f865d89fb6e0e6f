// The view of `train --watch`: the latest checkpoint plays while training goes
// on.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_TRAINING_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_TRAINING_VIEW_H_

#include <functional>

#include "absl/status/status.h"
#include "snakepit/client.h"

namespace snakepit::cli::terminal {

using TrainingListener = std::function<absl::Status(const v1::TrainResponse&)>;

// Trains as Client::Train does, and shows the net playing until the user
// leaves, which stops an unfinished training. `on_news` runs on another thread,
// and must not print. Requires PrepareTerminal.
absl::Status TrainOnScreen(const client::Client& client,
                           const v1::TrainRequest& request,
                           const TrainingListener& on_news);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_TRAINING_VIEW_H_
