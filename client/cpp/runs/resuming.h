// What runs of solo games and of battles share to go on after they were cut
// off.

#ifndef SNAKEPIT_CLIENT_CPP_RUNS_RESUMING_H_
#define SNAKEPIT_CLIENT_CPP_RUNS_RESUMING_H_

#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/cpp/base/text_file.h"
#include "snakepit/v1/results.pb.h"

namespace snakepit::client {

struct Connection;

// Keeps the requests for a summary of a run's games in a temporary file, since
// each call sums up only its own. With a full disk the run goes on, but can no
// longer resume.
class Spool {
 public:
  explicit Spool(bool is_wanted)
      : file_(is_wanted ? std::tmpfile() : nullptr) {}

  bool is_whole() const { return file_ != nullptr; }
  void Add(const google::protobuf::Message& request);

  // Gives `write` the `request`, and then each that was added.
  template <typename Request, typename Write>
  void Send(Request request, Write write) const {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) return;
    while (write(request) && ReadNext(request)) continue;
  }

 private:
  bool ReadNext(google::protobuf::Message& request) const;

  File file_;
};

absl::Status LostSpoolError();

// Returns whether a run can wait for this connection's server to come back.
bool MayComeBack(const Connection& connection);

// Calls `sum_up` with the server, or with a private one if that is gone.
void SumUpAnywhere(
    const Connection& connection,
    const std::function<absl::Status(const Connection&)>& sum_up);

// Returns ABORTED unless two runs, as their lines of a file, play the same.
absl::Status CheckSameRun(const std::string& earlier, const std::string& later);
// Does the same unless `seeds` begin with those that were `played`.
absl::Status CheckSameSeeds(const std::vector<uint64_t>& played,
                            const v1::Seeds& seeds);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_RUNS_RESUMING_H_
