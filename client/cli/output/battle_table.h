// Formats the rules and the summary of a run of battles for people to read.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_BATTLE_TABLE_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_BATTLE_TABLE_H_

#include <string>
#include <vector>

#include "client/cli/output/compared_bots.h"
#include "snakepit/battle.h"

namespace snakepit::cli {

// "royale, 11x11, 4 seats", and any setting that is not the default.
std::string DescribeRules(const v1::BattleRules& rules);

// "LLR 1.20 (-2.94 to 2.94)".
std::string DescribeLlr(const v1::SprtState& sprt);

std::vector<int> BestFirst(const v1::BattleSummary& summary);

// The verdicts and warnings of a run, each as a label and a sentence.
Rows Conclusions(const v1::BattleRun& run, const v1::BattleSummary& summary);

// Every figure of a run, with its bots best first, and the verdicts.
std::string BattleTable(const v1::BattleRun& run,
                        const v1::BattleSummary& summary,
                        const std::vector<FailedBot>& failures);

// Returns a row for each bot, for spreadsheets.
std::string BattleCsv(const v1::BattleRun& run,
                      const v1::BattleSummary& summary);

// The gate of --fail-if-worse.
absl::Status CheckNoneIsWorse(const v1::BattleRun& run,
                              const v1::BattleSummary& summary);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_BATTLE_TABLE_H_
