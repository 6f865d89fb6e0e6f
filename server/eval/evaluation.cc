#include "server/eval/evaluation.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "server/base/status_macros.h"
#include "server/play/memory_estimates.h"

namespace snakepit {
namespace {

using Clock = std::chrono::steady_clock;

// Long enough to hide the cost of a message, short enough for smooth progress.
constexpr std::chrono::duration<double> kBlockTime =
    std::chrono::milliseconds(25);
constexpr uint64_t kMaxBlockGames = 2048;
// Finished games that may wait for the reader before the lanes stop.
constexpr size_t kMaxWaitingBytes = size_t{8} << 20;

}  // namespace

uint64_t EvaluationBytes(const EvaluationSpec& spec, int lanes) {
  const uint64_t result =
      ResultBytes(spec.setup.rules, spec.recording, spec.max_moves);
  const uint64_t games = spec.seeds.count() - spec.first_index;
  const uint64_t waiting =
      std::min(games, kMaxWaitingBytes / result + 1) * result;
  const uint64_t lane = MatchBytes(spec.setup) +
                        BotBytes(spec.bot, spec.setup.rules) + result +
                        waiting / 4;
  // As much again may be with the reader.
  return SetupBytes(spec.setup) + spec.bot.attached_bytes + 2 * waiting +
         lanes * lane;
}

absl::Status FitIntoMemory(EvaluationSpec& spec, Lease& memory) {
  while (spec.threads > 1 &&
         !memory.Resize(EvaluationBytes(spec, spec.threads)).ok()) {
    spec.threads /= 2;
  }
  return memory.Resize(EvaluationBytes(spec, spec.threads));
}

class Evaluation::Lane {
 public:
  explicit Lane(std::shared_ptr<Evaluation> evaluation)
      : evaluation_(std::move(evaluation)) {}

  WorkerPool::Next Work(const WorkerPool::TimeSlice& slice) {
    const auto should_pause = [&] {
      return evaluation_->cancelled_.load(std::memory_order_relaxed) ||
             slice.IsOver();
    };
    while (!should_pause()) {
      if (!block_.has_value()) {
        block_ = evaluation_->Claim(block_games_);
        if (!block_.has_value()) return WorkerPool::Next::kDone;
        block_start_ = Clock::now();
      }
      Block& block = *block_;
      block.status = PlayNextGame(block, should_pause);
      if (!block.status.ok() || block.first + block.games.size() == block.end) {
        SizeNextBlock(block);
        evaluation_->Publish(std::move(block));
        block_.reset();
      }
    }
    return evaluation_->cancelled_ ? WorkerPool::Next::kDone
                                   : WorkerPool::Next::kAnotherSlice;
  }

 private:
  // Adds the game to the block, unless it is paused first.
  absl::Status PlayNextGame(Block& block, ShouldPause should_pause) {
    const EvaluationSpec& spec = evaluation_->spec_;
    const uint64_t index = block.first + block.games.size();
    if (!match_.has_value()) {
      ASSIGN_OR_RETURN(
          Match match,
          Match::Start(spec.setup, spec.seeds.Draw(index), spec.recording));
      RETURN_IF_ERROR(match.SeatPlayer(spec.bot));
      match_ = std::move(match);
      if (index == spec.first_index) evaluation_->NoteBegun();
    }
    const uint64_t last_step = spec.recording.moves ? spec.max_moves : kNoLimit;
    match_->PlayBot(last_step, should_pause);
    const Game& game = match_->game();
    if (!game.is_over()) {
      if (game.score().steps < last_step) return absl::OkStatus();
      match_.reset();
      return TooManyMoves(last_step);
    }
    block.games.push_back(TakeResult(*match_, index));
    block.bytes += block.games.back().bytes();
    match_.reset();
    return absl::OkStatus();
  }

  void SizeNextBlock(const Block& last) {
    const auto games = static_cast<double>(last.games.size());
    const double fitting =
        games *
        (kBlockTime / (Clock::now() - block_start_ + Clock::duration(1)));
    block_games_ = std::clamp<uint64_t>(
        static_cast<uint64_t>(std::min(fitting, 4 * games)), 1, kMaxBlockGames);
  }

  std::shared_ptr<Evaluation> evaluation_;
  uint64_t block_games_ = 1;
  std::optional<Block> block_;
  Clock::time_point block_start_;
  std::optional<Match> match_;
};

std::shared_ptr<Evaluation> Evaluation::Start(EvaluationSpec spec,
                                              WorkerPool::Share& pool,
                                              std::function<void()> on_news) {
  std::shared_ptr<Evaluation> evaluation(
      new Evaluation(std::move(spec), pool, std::move(on_news)));
  // The other lanes wait until the bot has agreed to play.
  evaluation->StartLanes(1);
  return evaluation;
}

Evaluation::Evaluation(EvaluationSpec spec, WorkerPool::Share& pool,
                       std::function<void()> on_news)
    : spec_(std::move(spec)),
      pool_(pool),
      on_news_(std::move(on_news)),
      lanes_(spec_.threads > 0 ? std::min(spec_.threads, pool.size())
                               : pool.size()),
      next_to_claim_(spec_.first_index),
      next_to_take_(spec_.first_index) {}

void Evaluation::StartLanes(int count) {
  for (int i = 0; i < count; ++i) {
    pool_.Post(this, [lane = std::make_shared<Lane>(shared_from_this())](
                         const WorkerPool::TimeSlice& slice) {
      return lane->Work(slice);
    });
  }
}

void Evaluation::NoteBegun() {
  has_begun_ = true;
  StartLanes(lanes_ - 1);
  on_news_();
}

std::optional<Evaluation::Block> Evaluation::Claim(uint64_t wanted) {
  const std::lock_guard lock(mutex_);
  const uint64_t left = spec_.seeds.count() - next_to_claim_;
  if (left == 0) return std::nullopt;
  if (finished_bytes_ >= kMaxWaitingBytes) {
    ++parked_lanes_;
    return std::nullopt;
  }
  const uint64_t first = next_to_claim_;
  // Blocks shrink toward the end, so that the lanes finish together.
  next_to_claim_ += std::min(wanted, (left - 1) / lanes_ + 1);
  return Block{.first = first, .end = next_to_claim_};
}

void Evaluation::Publish(Block block) {
  bool is_next = false;
  {
    const std::lock_guard lock(mutex_);
    if (!block.status.ok()) next_to_claim_ = spec_.seeds.count();
    is_next = block.first == next_to_take_;
    finished_bytes_ += block.bytes;
    const uint64_t first = block.first;
    finished_.emplace(first, std::move(block));
  }
  if (is_next) on_news_();
}

absl::StatusOr<std::vector<GameResult>> Evaluation::TakeReady() {
  const std::lock_guard lock(mutex_);
  std::vector<GameResult> games;
  while (!finished_.empty() && finished_.begin()->first == next_to_take_) {
    Block& block = finished_.begin()->second;
    std::ranges::move(block.games, std::back_inserter(games));
    block.games.clear();
    if (!block.status.ok()) {
      if (games.empty()) return block.status;
      break;
    }
    finished_bytes_ -= block.bytes;
    next_to_take_ = block.end;
    finished_.erase(finished_.begin());
  }
  if (finished_bytes_ < kMaxWaitingBytes)
    StartLanes(std::exchange(parked_lanes_, 0));
  return games;
}

}  // namespace snakepit
