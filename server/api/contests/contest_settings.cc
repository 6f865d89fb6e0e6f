#include "server/api/contests/contest_settings.h"

#include <array>
#include <chrono>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/battles/battle_messages.h"
#include "server/api/convert/game.h"
#include "server/api/convert/replay_reader.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/contests/attempt.h"

namespace snakepit {
namespace {

constexpr uint32_t kDefaultEntryGames = 100;
constexpr uint32_t kMaxEntryGames = 10'000;
constexpr uint32_t kDefaultMoveTimeoutMs = 500;
constexpr uint32_t kMaxMoveTimeoutMs = 60'000;
constexpr uint32_t kDefaultEntriesPerDay = 20;
constexpr int kMaxHouseBots = 8;
constexpr int64_t kEndOfYear9999 = 253'402'300'799;

constexpr std::array kSoloHouseBots = {"champion", "search", "greedy"};
constexpr std::array kLadderHouseBots = {"greedy", "random", "duelist"};

absl::StatusOr<Setup> WriteSoloSettings(const v1::SoloSettings& given,
                                        v1::SoloSettings* full) {
  if (!given.rules().rival().attachments().empty())
    return InvalidField("rules.rival.attachments", "cannot be in a contest");
  ASSIGN_OR_RETURN(Setup setup, ReadRules(given.rules()));
  RETURN_IF_ERROR(Match::Start(setup, /*seed=*/1, {}).status());
  Write(setup, full->mutable_rules());
  full->set_games(given.has_games() ? given.games() : kDefaultEntryGames);
  RETURN_IF_ERROR(CheckRange("games", full->games(), 1, kMaxEntryGames));
  return setup;
}

absl::Status WriteLadderRules(const v1::BattleRules& given,
                              v1::BattleRules* full) {
  if (given.has_start()) {
    return InvalidField("rules.start",
                        "cannot be in a ladder, whose seats must be equal");
  }
  ASSIGN_OR_RETURN(const battle::Rules rules, ReadBattleRules(given, 2));
  RETURN_IF_ERROR(CheckRange("rules.seats", rules.seats, 2, battle::kMaxSeats));
  Write(rules, full);
  return absl::OkStatus();
}

// `solo` is empty for a ladder.
absl::Status AddHouseBot(const v1::BotSpec& spec,
                         const std::optional<Setup>& solo, v1::BotList* list) {
  v1::BattleBot described;
  if (solo.has_value()) {
    if (!spec.attachments().empty())
      return InvalidField("built_in", "cannot have attachments");
    ASSIGN_OR_RETURN(const ResolvedBot bot, ReadBot(spec, "built_in"));
    RETURN_IF_ERROR(InField("built_in", contests::CheckCanPlay(bot, *solo)));
    Write(bot, described.mutable_spec());
  } else {
    v1::BattleBot given;
    *given.mutable_spec() = spec;
    RETURN_IF_ERROR(
        InField("built_in", ReadBattleBot(given, &described).status()));
  }
  *list->add_bots() = described.spec();
  return absl::OkStatus();
}

absl::Status WriteHouseBots(const v1::ContestSettings& given,
                            const std::optional<Setup>& solo,
                            v1::BotList* list) {
  if (!given.has_built_in()) {
    for (const char* name : solo ? kSoloHouseBots : kLadderHouseBots) {
      v1::BotSpec spec;
      spec.set_name(name);
      // One that cannot play these rules stays out.
      AddHouseBot(spec, solo, list).IgnoreError();
    }
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(CheckRange("the number of built_in.bots",
                             given.built_in().bots_size(), solo ? 0 : 1,
                             kMaxHouseBots));
  for (const v1::BotSpec& spec : given.built_in().bots())
    RETURN_IF_ERROR(AddHouseBot(spec, solo, list));
  return absl::OkStatus();
}

absl::Status CheckClosingTime(int64_t time) {
  if (time <= contests::TimeNow())
    return InvalidField("closing_time", "has already passed");
  if (time > kEndOfYear9999)
    return InvalidField("closing_time", "must be in seconds since 1970");
  return absl::OkStatus();
}

// Checks all but the closing time, which may have passed.
absl::StatusOr<contests::Terms> ReadTerms(v1::ContestSettings full) {
  ASSIGN_OR_RETURN(*full.mutable_name(),
                   contests::CleanName(full.name(), "name"));
  RETURN_IF_ERROR(CheckRange("move_timeout_ms", full.move_timeout_ms(), 1,
                             kMaxMoveTimeoutMs));
  RETURN_IF_ERROR(
      CheckRange("entries_per_day", full.entries_per_day(), 1, UINT32_MAX));
  return contests::Terms{
      .name = full.name(),
      .move_timeout = std::chrono::milliseconds(full.move_timeout_ms()),
      .closing_time = full.has_closing_time()
                          ? std::optional(full.closing_time())
                          : std::nullopt,
      .entries_per_day = full.entries_per_day(),
      .is_public = full.is_public(),
      .refuses_built_in = full.refuses_built_in(),
      .one_entry_each = full.one_entry_each(),
      .encoded = full.SerializeAsString()};
}

}  // namespace

absl::StatusOr<contests::ContestRecord> ReadContestSettings(
    const v1::ContestSettings& message) {
  v1::ContestSettings full = message;
  full.DiscardUnknownFields();
  full.clear_kind();
  full.clear_built_in();
  if (!full.has_move_timeout_ms())
    full.set_move_timeout_ms(kDefaultMoveTimeoutMs);
  if (!full.has_entries_per_day())
    full.set_entries_per_day(kDefaultEntriesPerDay);
  RETURN_IF_ERROR(ReadTerms(full).status());
  if (full.has_closing_time()) {
    RETURN_IF_ERROR(CheckClosingTime(full.closing_time()));
  }
  std::optional<Setup> solo;
  if (message.has_solo()) {
    ASSIGN_OR_RETURN(solo,
                     WriteSoloSettings(message.solo(), full.mutable_solo()));
  } else if (message.has_ladder()) {
    RETURN_IF_ERROR(WriteLadderRules(message.ladder(), full.mutable_ladder()));
  } else {
    return InvalidField("settings", "must have solo or ladder");
  }
  RETURN_IF_ERROR(WriteHouseBots(message, solo, full.mutable_built_in()));
  contests::ContestRecord record;
  record.terms.encoded = full.SerializeAsString();
  RETURN_IF_ERROR(DecodeContestSettings(record));
  return record;
}

absl::StatusOr<contests::NewTerms> ReadSettingsChange(
    const v1::SettingsChange& change, const contests::Terms& terms) {
  v1::ContestSettings full;
  full.ParseFromString(terms.encoded);
  if (change.has_name()) full.set_name(change.name());
  if (change.has_move_timeout_ms())
    full.set_move_timeout_ms(change.move_timeout_ms());
  if (change.has_entries_per_day())
    full.set_entries_per_day(change.entries_per_day());
  if (change.has_is_public()) full.set_is_public(change.is_public());
  if (change.has_refuses_built_in())
    full.set_refuses_built_in(change.refuses_built_in());
  if (change.has_one_entry_each())
    full.set_one_entry_each(change.one_entry_each());
  const bool has_passed =
      terms.closing_time.value_or(INT64_MAX) <= contests::TimeNow();
  if (change.closing_time() != 0) {
    RETURN_IF_ERROR(CheckClosingTime(change.closing_time()));
    full.set_closing_time(change.closing_time());
  } else if (change.has_closing_time() || (change.reopen() && has_passed)) {
    full.clear_closing_time();
  }
  ASSIGN_OR_RETURN(contests::Terms changed, ReadTerms(std::move(full)));
  return contests::NewTerms{
      std::move(changed),
      change.reopen() || (change.has_closing_time() && has_passed)};
}

absl::Status DecodeContestSettings(contests::ContestRecord& record) {
  v1::ContestSettings message;
  const bool is_parsed = message.ParseFromString(record.terms.encoded);
  absl::StatusOr<contests::Terms> terms = ReadTerms(message);
  if (!is_parsed || !terms.ok() ||
      (message.solo().games() == 0 && !message.has_ladder()))
    return absl::DataLossError("it is damaged");
  record.terms = *std::move(terms);
  contests::Settings& settings = record.settings;
  settings.games = message.solo().games();
  if (message.has_solo()) {
    ASSIGN_OR_RETURN(settings.solo, ReadRecordedRules(message.solo().rules()));
  } else {
    ASSIGN_OR_RETURN(settings.ladder, ReadBattleRules(message.ladder(), 2));
  }
  for (const v1::BotSpec& bot : message.built_in().bots())
    settings.built_in.push_back(bot.name());
  return absl::OkStatus();
}

}  // namespace snakepit
