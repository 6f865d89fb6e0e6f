// The server's figures for Prometheus. docs/operations.md lists them.

#ifndef SNAKEPIT_SERVER_RUNTIME_METRICS_H_
#define SNAKEPIT_SERVER_RUNTIME_METRICS_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace snakepit {

// Thread-safe.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  // Adds a metric whose value `read` gives on each scrape. It is a counter if
  // its name ends in _total, and otherwise a gauge. Call this before Expose.
  void AddReading(const std::string& name, const std::string& help,
                  std::function<double()> read);

  // Serves /metrics at HOST:PORT from now on, and returns the port.
  absl::StatusOr<int> Expose(const std::string& address);
  // Stops serving. Once this returns, no `read` function is called again.
  void StopExposing();

  // These count a call or a game that has ended.
  void CountCall(const char* method, absl::StatusCode code, double seconds);
  void CountGame(uint64_t steps);

 private:
  // Keeps the library's headers out of this one.
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RUNTIME_METRICS_H_
