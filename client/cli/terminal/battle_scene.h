// What the views of a battle show of one of its positions.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_BATTLE_SCENE_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_BATTLE_SCENE_H_

#include <cstddef>

#include "client/cli/terminal/pace.h"
#include "client/cli/terminal/scene.h"
#include "snakepit/battle.h"

namespace snakepit::cli::terminal {

// `shown` is an index into the trace's positions. The trace has no endings
// while the battle is being played.
Scene BattleScene(const v1::BattleReplay& replay,
                  const client::BattleTrace& trace, size_t shown,
                  const Pace& pace);

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_BATTLE_SCENE_H_
