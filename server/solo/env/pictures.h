// The visions that are pictures, for convolutional networks: planes of bytes,
// each in row-major order. docs/gymnasium.md says what every byte means.

#ifndef SNAKEPIT_SERVER_SOLO_ENV_PICTURES_H_
#define SNAKEPIT_SERVER_SOLO_ENV_PICTURES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "server/solo/nn/vision.h"
#include "server/solo/rules/position.h"

namespace snakepit {

// Paints positions on boards of one size, as the player sees them.
class Painter {
 public:
  // IsPicture(vision) must hold.
  Painter(Vision vision, const Grid& grid);

  // Returns the numbers of planes, rows and columns of such a vision.
  static std::vector<int> Shape(Vision vision, const Grid& grid);

  // `picture` must have that many bytes, all 0.
  void Paint(const Position& position, std::span<uint8_t> picture) const;

 private:
  void PaintImage(const Position& position, std::span<uint8_t> picture) const;
  void PaintLocal(const Position& position, std::span<uint8_t> picture) const;

  Vision vision_;
  // By cell. Grid::PointOf divides, which would take most of the time.
  std::vector<Point> points_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_SOLO_ENV_PICTURES_H_
