// The web page that plays one game. client/web/replay/recording.js reads what
// this writes.

#ifndef SNAKEPIT_CLIENT_CLI_PAGES_REPLAY_PAGE_H_
#define SNAKEPIT_CLIENT_CLI_PAGES_REPLAY_PAGE_H_

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "snakepit/client.h"

namespace snakepit::cli {

// Gathers the server's trace of a game in a compact form.
class ReplayPage {
 public:
  // At about a byte for each step, a browser still opens this with ease.
  static constexpr uint64_t kMaxSteps = 20'000'000;

  struct Heading {
    // Empty if it is not known.
    std::string bot;
    bool is_built_in = false;
    uint64_t bot_from_step = 0;
    uint64_t first_step_shown = 0;
  };

  // `replay` and `diagnosis` must outlive the page.
  ReplayPage(const client::Replay& replay,
             const v1::DiagnoseResponse& diagnosis, Heading heading);

  // Takes the trace's messages in order.
  void Add(const v1::TraceResponse& piece);

  // What the page leaves out, and why. It shows these too.
  const std::vector<std::string>& notes() const { return notes_; }

  // Returns the page as one file, which needs no other.
  std::string Html() const;

 private:
  // Cells are numbered in row-major order.
  using Cells = std::vector<uint32_t>;
  // The step, the lengths, and the apples removed and added.
  using Change = std::tuple<uint64_t, std::vector<uint32_t>, Cells, Cells>;
  // The step, the number of moves, those moves packed, and the first cell.
  using Path = std::tuple<uint64_t, size_t, std::string, uint32_t>;

  // Paths that replace one another.
  struct Overlay {
    const char* name;
    std::vector<Path> paths = {};
    size_t bytes = 0;
  };

  uint32_t CellOf(const v1::Point& point) const;
  Cells CellsOf(
      const google::protobuf::RepeatedPtrField<v1::Point>& points) const;
  void AddEvent(const v1::TraceEvent& event);
  void AddStallCause(uint64_t step, const std::string& cause);
  void AddPath(Path path, Overlay& overlay);

  const client::Replay& replay_;
  const v1::DiagnoseResponse& diagnosis_;
  const Heading heading_;
  v1::Position start_;
  uint64_t steps_moved_ = 0;
  std::vector<Change> changes_;
  // A code for each move so far, and the one that holds from there on.
  std::string reasons_;
  char reason_ = v1::REASON_UNSPECIFIED;
  // Likewise, an index into stall_causes_. Empty while there is only one.
  std::string stalls_;
  char stall_ = 0;
  std::vector<std::string> stall_causes_;
  Overlay routes_ = {"routes"};
  Overlay loops_ = {"loops"};
  std::vector<std::string> notes_;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_PAGES_REPLAY_PAGE_H_
