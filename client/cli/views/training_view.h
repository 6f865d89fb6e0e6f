// What `train --watch` asks of the terminal views, which build on this library.

#ifndef SNAKEPIT_CLIENT_CLI_TRAINING_VIEWER_H_
#define SNAKEPIT_CLIENT_CLI_TRAINING_VIEWER_H_

#include <functional>

#include "absl/status/status.h"
#include "snakepit/client.h"

namespace snakepit::cli {

class TrainingViewer {
 public:
  using Listener = std::function<absl::Status(const v1::TrainResponse&)>;

  virtual ~TrainingViewer() = default;

  // Fails if there is nothing to draw on. Call it before any thread starts.
  virtual absl::Status Prepare() = 0;

  // As Client::Train, but shows the latest checkpoint playing until the user
  // leaves, which stops an unfinished training. `on_news` runs on another
  // thread, and must not print.
  virtual absl::Status Train(const client::Client& client,
                             const v1::TrainRequest& request,
                             const Listener& on_news) = 0;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_TRAINING_VIEWER_H_
