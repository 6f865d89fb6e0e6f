// The ways of improving the champion by playing. Each starts from the weights
// of the course.

#ifndef SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_TRAINING_H_
#define SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_TRAINING_H_

#include <memory>
#include <vector>

#include "server/common/random.h"
#include "server/solo/bots/champion/value/weights.h"
#include "server/tools/champion_train/playout.h"

namespace snakepit::champion {

// Tunes the weights that steer the beam.
Weights TrainSteps(const Course& course, int games, Random& random);

// Fits the weights that rank its routes.
Weights TrainValue(const Course& course, int games, Random& random);

// Improves the network that corrects those weights on the first course, by
// games on all of them in turn.
std::unique_ptr<ValueNet> TrainNet(std::vector<Course> courses, int games,
                                   Random& random);

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_TRAINING_H_
