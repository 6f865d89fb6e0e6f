// Names bots and files in tables and on pages: as briefly as tells them apart,
// and without the folders of the machine that they came from.

#ifndef SNAKEPIT_CLIENT_CLI_OUTPUT_LABELS_H_
#define SNAKEPIT_CLIENT_CLI_OUTPUT_LABELS_H_

#include <string>
#include <vector>

#include "snakepit/v1/battle.pb.h"
#include "snakepit/v1/bots.pb.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit::cli {

// Returns each file's name, with as many of its folders as tell it from other
// files of that name: "before/results.jsonl" and "after/results.jsonl".
std::vector<std::string> FileLabels(const std::vector<std::string>& paths);

// What is known of one run's bot.
struct LabelSource {
  // As Run.bot records it.
  v1::BotSpec bot;
  // Run.name, which is used in place of the bot's name unless it is empty.
  std::string name = {};
  // The result file, if the run was read from one.
  std::string path = {};
};

// Returns a different label for each run. A built-in bot has only the settings
// that are not the defaults in `catalog`, as in "net:veto=true". Labels that
// would be the same get their file, or else a number: "search (old.jsonl)".
std::vector<std::string> RunLabels(
    const std::vector<LabelSource>& runs,
    const std::vector<v1::BotDescription>& catalog);

// Replaces the name of each bot of a battle by such a label. A bot that sits
// twice has the same both times, since its seats tell the two apart.
void LabelBots(const std::vector<v1::BattleBot*>& bots,
               const std::vector<v1::BotDescription>& catalog);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_OUTPUT_LABELS_H_
