#include "server/api/battles/run_messages.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/convert/enums.h"
#include "server/api/convert/results.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

absl::StatusOr<Seeds> ReadBattleSeeds(const v1::RunBattlesRequest& request,
                                      uint64_t games_per_seed,
                                      const Limits& limits) {
  RETURN_IF_ERROR(limits.games().Check(games_per_seed));
  const uint64_t most = limits.max_games / games_per_seed;
  if (request.has_sprt() && request.seeds().ranges().empty() &&
      !request.seeds().has_hidden_count()) {
    return Seeds::Given({{1, most}});
  }
  ASSIGN_OR_RETURN(Seeds seeds, ReadSeeds(request.seeds(), limits));
  if (seeds.count() > most) {
    const Limit limit = limits.games();
    return OverLimit(limit.what, limit.amount, limit.flag);
  }
  return seeds;
}

// For a SeatResult or a BattleBotSummary.
template <typename Figures, typename Message>
void WriteRemoteFigures(const Figures& figures, Message* message) {
  if (figures.latency.moves > 0) {
    v1::Latency* const latency = message->mutable_latency();
    latency->set_moves(figures.latency.moves);
    latency->set_total_micros(figures.latency.total_micros);
    latency->set_max_micros(figures.latency.max_micros);
  }
  if (figures.missed.any())
    Write(figures.missed, message->mutable_missed_moves());
}

void WriteBotSummary(const battle::BotTally& bot, const Rating& rating,
                     v1::BattleBotSummary* message) {
  message->set_wins(bot.record.wins);
  message->set_draws(bot.record.draws);
  message->set_losses(bot.record.losses);
  if (rating.elo.has_value()) message->set_elo(*rating.elo);
  if (rating.interval.has_value())
    Write(*rating.interval, message->mutable_elo_interval());
  for (int cause = 1; cause < battle::kCauseCount; ++cause) {
    v1::DeathCount* const count = message->add_deaths();
    count->set_cause(ToProto(static_cast<battle::Cause>(cause)));
    count->set_games(bot.causes[cause]);
  }
  if (const auto lengths = bot.lengths.Describe())
    Write(*lengths, message->mutable_length());
  WriteRemoteFigures(bot, message);
}

v1::SprtDecision DecisionOf(const Sprt& sprt) {
  switch (sprt.decision()) {
    case Sprt::Decision::kOpen:
      return v1::SPRT_DECISION_OPEN;
    case Sprt::Decision::kElo0:
      return v1::SPRT_DECISION_ELO0;
    case Sprt::Decision::kElo1:
      return v1::SPRT_DECISION_ELO1;
    case Sprt::Decision::kAlike:
      return v1::SPRT_DECISION_ALIKE;
  }
  return v1::SPRT_DECISION_UNSPECIFIED;
}

}  // namespace

absl::StatusOr<battle::Schedule> ReadSchedule(int bots,
                                              const battle::Rules& rules,
                                              uint32_t field_size) {
  if (field_size > 0 && (std::cmp_greater_equal(field_size, bots) ||
                         rules.seats < 2 || field_size + 1 < rules.seats)) {
    return InvalidField("field_size",
                        absl::StrCat("is ", field_size, ", of ", bots,
                                     " bots for ", rules.seats,
                                     " seats. A field must leave a bot to "
                                     "test, and fill all seats but one"));
  }
  if (std::cmp_less(bots, rules.seats) || bots > battle::kMaxBotsInRun) {
    return InvalidField(
        "bots",
        absl::StrCat("has ", bots, " entries, but must have ", rules.seats,
                     " (one for each seat) to ", battle::kMaxBotsInRun));
  }
  return battle::Schedule(bots, rules, field_size);
}

absl::Status BlameSeats(const battle::Schedule& schedule,
                        const absl::Status& status) {
  constexpr int kMostDuels = battle::kMaxBotsInRun * battle::kMaxBotsInRun;
  if (!absl::IsResourceExhausted(status) ||
      schedule.games_per_seed() < kMostDuels) {
    return status;
  }
  const std::string fault = absl::StrCat(
      schedule.bots(), " bots on ", schedule.seats(), " seats make ",
      schedule.games_per_seed(),
      " games for each seed, which are too many. Give fewer seats, as with "
      "--seats 2");
  return Blame({"rules.seats", fault}, absl::ResourceExhaustedError(fault));
}

absl::StatusOr<battle::Tally> ReadTally(const v1::BattleRun& run,
                                        const battle::Schedule& schedule,
                                        const v1::SprtProgress& progress) {
  if (!run.has_sprt()) return battle::Tally(schedule, std::nullopt);
  if (schedule.candidates() != 2 || schedule.seats() < 2)
    return InvalidField("sprt",
                        "needs exactly two bots, and two seats or a field");
  const v1::SprtBounds& bounds = run.sprt();
  if (const absl::Status status =
          Sprt::CheckBounds(bounds.elo0(), bounds.elo1());
      !status.ok()) {
    return Blame({"sprt", std::string(status.message())}, status);
  }
  constexpr int kMostScores = 10'000;
  RETURN_IF_ERROR(CheckRange("the number of sprt_progress.scores",
                             progress.scores_size(), progress.seeds_size(),
                             std::min(progress.seeds_size(), kMostScores)));
  Sprt::Samples samples;
  // A map could not hold a score that is not a number.
  for (int i = 0; i < progress.scores_size(); ++i)
    samples.counts[std::isnan(progress.scores(i)) ? -1 : progress.scores(i)] =
        progress.seeds(i);
  samples.rival_shares.assign(progress.rival_shares().begin(),
                              progress.rival_shares().end());
  samples.rival_shares.resize(schedule.field_size());
  Sprt sprt(bounds.elo0(), bounds.elo1());
  RETURN_IF_ERROR(InField("sprt_progress", sprt.Restore(std::move(samples))));
  return battle::Tally(schedule, std::move(sprt));
}

void Write(const Sprt::Samples& samples, v1::SprtProgress* message) {
  for (const auto& [score, count] : samples.counts) {
    message->add_scores(score);
    message->add_seeds(count);
  }
  for (const double sum : samples.rival_shares) message->add_rival_shares(sum);
}

absl::StatusOr<battle::RunSpec> ReadBattleRun(
    const v1::RunBattlesRequest& request, const CallContext& call,
    v1::BattleRun* run) {
  const int64_t usual_seats = std::min<int64_t>(
      request.bots_size(),
      request.field_size() > 0 ? int64_t{request.field_size()} + 1 : INT_MAX);
  ASSIGN_OR_RETURN(
      battle::Rules rules,
      ReadBattleRules(request.rules(), std::max<int>(usual_seats, 1)));
  ASSIGN_OR_RETURN(
      const battle::Schedule schedule,
      ReadSchedule(request.bots_size(), rules, request.field_size()));
  std::vector<std::optional<battle::ResolvedBot>> bots;
  for (const v1::BattleBot& message : request.bots()) {
    auto bot = ReadBattleBot(message, run->add_bots());
    RETURN_IF_ERROR(
        InField(absl::StrCat("bots[", bots.size(), "]"), bot.status()));
    bots.push_back(*std::move(bot));
  }
  auto read_seeds =
      ReadBattleSeeds(request, schedule.games_per_seed(), call.limits);
  RETURN_IF_ERROR(BlameSeats(schedule, read_seeds.status()));
  Seeds seeds = *std::move(read_seeds);
  RETURN_IF_ERROR(
      CheckRange("skipped_seeds", request.skipped_seeds(), 0, seeds.count()));
  const uint64_t games = seeds.count() * schedule.games_per_seed();
  const uint64_t threads =
      std::min<uint64_t>({request.threads() == 0 ? kNoLimit : request.threads(),
                          static_cast<uint64_t>(call.pool.size()), games});

  run->set_rules_version(battle::kRulesVersion);
  Write(rules, run->mutable_rules());
  run->set_seed_kind(seeds.hidden() ? v1::SEED_KIND_HIDDEN
                                    : v1::SEED_KIND_GIVEN);
  run->set_planned_games(games);
  run->set_games_per_seed(schedule.games_per_seed());
  if (request.has_sprt()) {
    run->mutable_sprt()->set_elo0(request.sprt().elo0());
    run->mutable_sprt()->set_elo1(request.sprt().elo1());
  }
  run->set_field_size(schedule.field_size());
  run->set_server_version(SNAKEPIT_VERSION);
  return battle::RunSpec{
      .rules = std::move(rules),
      .bots = std::move(bots),
      .schedule = schedule,
      .seeds = std::move(seeds),
      .records_moves = request.include_moves(),
      .threads = static_cast<int>(threads),
      .first_game = request.skipped_seeds() * schedule.games_per_seed()};
}

absl::StatusOr<battle::Result> ReadBattleResult(
    const v1::BattleResult& message) {
  if (!message.has_seed()) return InvalidField("seed", "is missing");
  RETURN_IF_ERROR(CheckRange("the number of seats", message.seats_size(), 1,
                             battle::kMaxSeats));
  battle::Result result = {message.index(), message.seed(), message.turns()};
  for (const v1::SeatResult& seat : message.seats()) {
    const absl::StatusOr<battle::Cause> cause = ReadCause(seat.cause());
    RETURN_IF_ERROR(InField(absl::StrCat("seats[", result.seats.size(), "]"),
                            cause.status()));
    const v1::Latency& latency = seat.latency();
    const v1::MissedMoves& missed = seat.missed_moves();
    result.seats.push_back(
        {.bot = seat.bot(),
         .place = seat.place(),
         .cause = *cause,
         .length = seat.length(),
         .latency = {latency.moves(), latency.total_micros(),
                     latency.max_micros()},
         .missed = {missed.late(), missed.failed(), missed.error()}});
  }
  return result;
}

void Write(const battle::Result& result, v1::BattleResult* message) {
  message->set_index(result.index);
  message->set_seed(result.seed);
  message->set_turns(result.turns);
  for (const battle::SeatResult& seat : result.seats) {
    v1::SeatResult* const written = message->add_seats();
    written->set_bot(seat.bot);
    written->set_place(seat.place);
    written->set_cause(ToProto(seat.cause));
    written->set_length(seat.length);
    if (!seat.moves.empty()) written->set_moves(seat.moves);
    WriteRemoteFigures(seat, written);
    for (const battle::MoveNote& note : seat.notes) {
      v1::MoveNote* const noted = message->add_notes();
      noted->set_seat(message->seats_size() - 1);
      noted->set_turn(note.turn);
      noted->set_micros(note.micros);
      noted->set_text(note.text);
    }
  }
}

void WriteBattleSummary(const battle::Tally& tally, uint64_t planned_games,
                        v1::BattleSummary* message) {
  message->set_games(tally.games());
  message->set_partial(tally.games() < planned_games && !tally.is_decided());
  if (const auto turns = tally.turns().Describe())
    Write(*turns, message->mutable_turns());
  message->set_total_turns(tally.total_turns());
  const std::vector<Rating> ratings =
      tally.ratings().Rate(/*anchor=*/0, tally.schedule().field_size());
  for (size_t bot = 0; bot < ratings.size(); ++bot) {
    v1::BattleBotSummary* const summary = message->add_bots();
    WriteBotSummary(tally.bots()[bot], ratings[bot], summary);
    if (bot > 0 && bot < tally.schedule().candidates())
      summary->set_verdict(ToProto(ratings[bot].verdict));
  }
  for (const Meetings& meetings : tally.ratings().Pairs()) {
    v1::HeadToHead* const pair = message->add_pairs();
    pair->set_first(meetings.first);
    pair->set_second(meetings.second);
    pair->set_first_ahead(meetings.first_ahead);
    pair->set_tied(meetings.tied);
    pair->set_second_ahead(meetings.second_ahead);
  }
  if (!tally.sprt().has_value()) return;
  v1::SprtState* const sprt = message->mutable_sprt();
  sprt->set_llr(tally.sprt()->llr());
  sprt->set_lower_bound(Sprt::kLowerBound);
  sprt->set_upper_bound(Sprt::kUpperBound);
  sprt->set_decision(DecisionOf(*tally.sprt()));
}

}  // namespace snakepit
