#include "client/cli/pages/replay_page.h"

#include <algorithm>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/pages/page_data.h"

namespace snakepit::cli {
namespace {

constexpr size_t kMaxOverlayBytes = size_t{8} << 20;

// A reason's code is its v1::Reason. That of a veto which names the overruled
// move is this plus its v1::Direction.
constexpr int kOverruledCode = 8;

// Codes of `bits` each, from the low end of each byte, in Base64.
std::string Pack(absl::string_view codes, size_t bits) {
  std::string bytes((codes.size() * bits + 7) / 8, '\0');
  for (size_t i = 0; i < codes.size(); ++i) {
    char& byte = bytes[i * bits / 8];
    byte = static_cast<char>(byte | codes[i] << (i * bits % 8));
  }
  return absl::Base64Escape(bytes);
}

std::string PackMoves(std::string moves) {
  for (char& move : moves)
    move = static_cast<char>(absl::string_view("URDL").find(move) & 3);
  return Pack(moves, 2);
}

}  // namespace

ReplayPage::ReplayPage(const client::Replay& replay,
                       const v1::DiagnoseResponse& diagnosis, Heading heading)
    : replay_(replay), diagnosis_(diagnosis), heading_(std::move(heading)) {}

void ReplayPage::Add(const v1::TraceResponse& piece) {
  if (piece.has_start()) {
    start_ = piece.start().position();
    steps_moved_ = piece.steps_moved();
  }
  for (const v1::TraceEvent& event : piece.events()) AddEvent(event);
  if (!piece.bot_problem().empty()) {
    notes_.push_back(absl::StrCat("The bot cannot explain all of these moves: ",
                                  absl::StripSuffix(piece.bot_problem(), "."),
                                  "."));
  }
}

uint32_t ReplayPage::CellOf(const v1::Point& point) const {
  return point.y() * start_.width() + point.x();
}

ReplayPage::Cells ReplayPage::CellsOf(
    const google::protobuf::RepeatedPtrField<v1::Point>& points) const {
  Cells cells;
  for (const v1::Point& point : points) cells.push_back(CellOf(point));
  return cells;
}

void ReplayPage::AddEvent(const v1::TraceEvent& event) {
  const std::string& moves = replay_.moves.moves();
  const uint64_t step = std::min<uint64_t>(event.step(), moves.size());
  if (!event.lengths().empty()) {
    changes_.emplace_back(
        step, std::vector(event.lengths().begin(), event.lengths().end()),
        CellsOf(event.apples_removed()), CellsOf(event.apples_added()));
  }
  reasons_.resize(step, reason_);
  if (event.has_reason()) reason_ = static_cast<char>(event.reason());
  if (event.overruled_move() != v1::DIRECTION_UNSPECIFIED) {
    reasons_.push_back(static_cast<char>(
        kOverruledCode + static_cast<int>(event.overruled_move())));
  }
  if (!event.stall_cause().empty()) AddStallCause(step, event.stall_cause());
  if (event.has_route()) {
    // If the snake followed the route, the page already has its moves.
    const bool was_kept =
        absl::StartsWith(absl::string_view(moves).substr(step), event.route());
    AddPath({step, event.route().size(),
             was_kept ? "" : PackMoves(event.route()), 0},
            routes_);
  }
  if (event.has_loop()) {
    const v1::LoopPath& loop = event.loop();
    AddPath({step, loop.moves().size(), PackMoves(loop.moves()),
             CellOf(loop.start())},
            loops_);
  }
}

void ReplayPage::AddStallCause(uint64_t step, const std::string& cause) {
  const auto index =
      std::ranges::find(stall_causes_, cause) - stall_causes_.begin();
  if (index == std::ssize(stall_causes_)) stall_causes_.push_back(cause);
  if (stall_causes_.size() > 1) stalls_.resize(step, stall_);
  stall_ = static_cast<char>(index);
}

void ReplayPage::AddPath(Path path, Overlay& overlay) {
  constexpr size_t kBytesAroundMoves = 20;
  if (overlay.bytes > kMaxOverlayBytes) return;
  overlay.bytes += std::get<std::string>(path).size() + kBytesAroundMoves;
  if (overlay.bytes > kMaxOverlayBytes) {
    const uint64_t step = std::get<0>(path);
    notes_.push_back(absl::StrCat("To keep the page small, the ", overlay.name,
                                  " are left out after step ", step, "."));
    path = {step, 0, "", 0};
  }
  overlay.paths.push_back(std::move(path));
}

std::string ReplayPage::Html() const {
  const v1::MoveChunk& moves = replay_.moves;
  std::string reasons = reasons_;
  reasons.resize(heading_.is_built_in ? moves.moves().size() : 0, reason_);
  std::string stalls = stalls_;
  if (stall_causes_.size() > 1) stalls.resize(reasons.size(), stall_);
  std::vector<Cells> snakes;
  for (const v1::Snake& snake : start_.snakes())
    snakes.push_back(CellsOf(snake.body()));
  nlohmann::json data = {
      {"bot", heading_.bot},
      {"isBuiltIn", heading_.is_built_in},
      {"botFromStep", heading_.bot_from_step},
      {"rules", MessageJson(replay_.header.rules())},
      {"firstStepShown", heading_.first_step_shown},
      {"seed", absl::StrCat(replay_.header.seed())},
      {"outcome", client::OutcomeName(diagnosis_.end().score().outcome())},
      {"cause", diagnosis_.cause()},
      {"notes", notes_},
      {"width", start_.width()},
      {"height", start_.height()},
      {"walls", CellsOf(start_.walls())},
      {"apples", CellsOf(start_.apples())},
      {"snakes", snakes},
      {"steps", moves.moves().size()},
      {"stepsMoved", steps_moved_},
      {"moves", {PackMoves(moves.moves()), PackMoves(moves.rival_moves())}},
      {"changes", changes_},
      {"reasons", Pack(reasons, 4)},
      {"stalls", Pack(stalls, 4)},
      {"stallCauses", stall_causes_},
      {"routes", routes_.paths},
      {"loops", loops_.paths}};
  if (diagnosis_.has_last_reachable())
    data["lastReachable"] = diagnosis_.last_reachable().score().steps();
  if (diagnosis_.has_repeating_route())
    data["repeatsFrom"] = diagnosis_.repeating_route().from_step();
  return FillTemplate(ReplayTemplate(), data);
}

}  // namespace snakepit::cli
