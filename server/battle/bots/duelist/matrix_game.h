// Solves a game in which two players choose at once.

#ifndef SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_MATRIX_GAME_H_
#define SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_MATRIX_GAME_H_

#include <array>
#include <span>

namespace snakepit::battle::duelist {

// `payoffs` are the first player's, row by row, and it has up to 4 rows.
// Returns with what chance it best picks each, if the other player picks a
// column, wants the opposite, and knows those chances.
std::array<float, 4> SolveMatrixGame(std::span<const float> payoffs, int rows);

}  // namespace snakepit::battle::duelist

#endif  // SNAKEPIT_SERVER_BATTLE_BOTS_DUELIST_MATRIX_GAME_H_
