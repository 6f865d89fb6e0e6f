// The view of `watch` for a battle, played forward and back.

#ifndef SNAKEPIT_CLIENT_CLI_VIEWS_BATTLE_VIEW_H_
#define SNAKEPIT_CLIENT_CLI_VIEWS_BATTLE_VIEW_H_

#include <cstdint>
#include <memory>
#include <string>

#include "client/cli/views/view.h"
#include "snakepit/battle.h"

namespace snakepit::cli::terminal {

// `trace` must be that of `replay`, and hold the position after `first_turn`.
std::unique_ptr<View> MakeBattleView(std::string title, v1::BattleReplay replay,
                                     client::BattleTrace trace,
                                     uint32_t first_turn, const Pace& pace);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_VIEWS_BATTLE_VIEW_H_
