// The ways of improving the champion by playing. Each starts from the weights
// of the course.

#ifndef SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_TRAINING_H_
#define SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_TRAINING_H_

#include "server/common/random.h"
#include "server/solo/bots/champion/value/weights.h"
#include "server/tools/champion_train/playout.h"

namespace snakepit::champion {

// Tunes the weights that steer the beam.
Weights TrainSteps(const Course& course, int games, Random& random);

// Fits the weights that rank its routes.
Weights TrainValue(const Course& course, int games, Random& random);

// Fits a network that corrects those weights.
ValueNet TrainNet(const Course& course, int games, Random& random);

}  // namespace snakepit::champion

#endif  // SNAKEPIT_SERVER_TOOLS_CHAMPION_TRAIN_TRAINING_H_
