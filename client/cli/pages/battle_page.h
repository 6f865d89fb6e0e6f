// The web page that plays one battle. client/web/battle/battle_board.js reads
// what this writes.

#ifndef SNAKEPIT_CLIENT_CLI_PAGES_BATTLE_PAGE_H_
#define SNAKEPIT_CLIENT_CLI_PAGES_BATTLE_PAGE_H_

#include <cstdint>
#include <string>

#include "snakepit/battle.h"

namespace snakepit::cli {

// Returns the page as one file, which needs no other. `trace` must be that of
// `replay`, whose bots are shown under the names that they have there.
std::string BattleHtml(const v1::BattleReplay& replay,
                       const client::BattleTrace& trace,
                       uint32_t first_turn_shown);

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_PAGES_BATTLE_PAGE_H_
