// What the readers of Battlesnake's /move requests and of its logs share.

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_BATTLESNAKE_VALUES_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_BATTLESNAKE_VALUES_H_

#include <string>

#include "client/cpp/formats/stored_value.h"
#include "snakepit/v1/battle.pb.h"

namespace snakepit::client {

// Reads the "width" and the "height" of `given`.
void ReadBoardSize(const StoredValue& given, v1::BattlePosition& board);

// Where a file keeps the settings of its game. Any may be missing.
struct StoredSettings {
  const StoredValue& ruleset_name;
  const StoredValue& map;
  const StoredValue& numbers;  // The object that holds most of them.
  const StoredValue& hazard_damage;
  const StoredValue& shrink_interval;
};

// These fill in the rules that are not yet set. The second takes the "game" of
// a request.
void ReadSettings(const StoredSettings& settings, v1::BattleRules& rules);
void ReadRuleset(const StoredValue& game, v1::BattleRules& rules);

// Turns the cell in the server's "has (x, y), which ..." into Battlesnake's.
std::string FlipFault(const std::string& fault, int height);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_BATTLESNAKE_VALUES_H_
