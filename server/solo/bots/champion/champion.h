// The bot that fills the board in the fewest steps. It cannot lose while it
// holds a "witness": a loop through all open cells, on which its body lies in
// order. See docs/champion.md.

#ifndef SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_CHAMPION_H_
#define SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_CHAMPION_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "server/catalog/catalog.h"
#include "server/solo/bots/bot.h"
#include "server/solo/bots/champion/forager.h"
#include "server/solo/bots/champion/lookahead.h"
#include "server/solo/bots/champion/planner.h"
#include "server/solo/bots/champion/settings.h"
#include "server/solo/bots/champion/streets.h"
#include "server/solo/bots/champion/witness.h"

namespace snakepit {

std::vector<Parameter> ChampionParameters();
absl::StatusOr<BotFactory> PrepareChampion(const Arguments& arguments);
Footprint ChampionFootprint(const Arguments& arguments);

namespace champion {

// Plays any rules and any position, as either snake. The searches only suggest
// routes: one is played once a witness has been built for the body at its end.
class Champion final : public Bot {
 public:
  Champion(const Seat& seat, const Settings& settings);

  Champion(const Champion&) = delete;
  Champion& operator=(const Champion&) = delete;

  Plan Think(const Position& position) override;

  // Returns `guaranteed`: 1 if every move so far was made with a witness, else
  // 0.
  std::vector<Counter> Counters() const override;
  // A witness promises an apple within three laps. A snake that was handed over
  // hungry, or has a low limit, may starve sooner, and so had no guarantee.
  std::vector<Counter> FinalCounters(Outcome outcome) const override;

  std::vector<Cell> LoopCells(const Position& position) const override;

  // The witness for the position after the last plan, unless that fills the
  // board.
  const Witness& witness() const { return witness_; }

 private:
  // One set of streets, with the searches that run on them.
  struct StreetLayout {
    StreetLayout(Streets laid, const Routing& routing);

    Streets streets;
    Planner planner;
    std::optional<Lookahead> lookahead;
  };

  // Each of these sets the moves and the witness after them, or returns false
  // and changes neither.
  bool TakeBestRoute(const Position& position);
  bool MergeOntoStreets(const Position& position);
  bool JoinStreets(const Position& position);
  bool TakeStreets(const Position& position, StreetLayout& layout);
  bool TakeOpenRoute(const Position& position);
  bool TakeProvenRoute(const Position& position, StreetLayout& layout,
                       Route route);

  bool FindWitness(const Position& position);
  bool ProveBody(const Position& position, StreetLayout& layout);
  bool BorrowWitness(const Position& position);
  void KeepProof(StreetLayout* layout);

  StreetLayout& TwoWay(const Position& position);
  // Sets body_ and apples_, in street cells if there are `streets`.
  void ReadPosition(const Position& position, const Streets* streets);
  void SetMoves(const Position& position, Route route, Reason reason);

  Settings settings_;
  // The one-way streets, laid each way round.
  std::array<std::optional<StreetLayout>, 2> layouts_;
  // The layout whose one-way streets the witness follows, or null.
  StreetLayout* witness_layout_ = nullptr;
  // Made when first needed.
  std::optional<StreetLayout> two_way_;
  Forager forager_;

  Witness witness_;
  // A witness in the making.
  Witness proof_;
  bool guaranteed_ = true;
  // Moves to make without a witness before looking for one again.
  int moves_until_retry_ = 0;
  int failed_searches_ = 0;

  std::vector<Cell> body_;
  std::vector<Cell> apples_;
  std::vector<Cell> cells_;
  std::vector<Direction> moves_;
  Reason reason_ = Reason::kRoute;
};

}  // namespace champion
}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_BOTS_CHAMPION_CHAMPION_H_
