#include "server/bots/champion/value/weights.h"

namespace snakepit::champion {

// Each file is an output of server/tools/champion_train.
const Weights kGaplessSide10 = {{
#include "server/bots/champion/learned/gapless_10_weights.inc"
}};
const Weights kGaplessSide18 = {{
#include "server/bots/champion/learned/gapless_18_weights.inc"
}};
const Weights kOneWaySide10 = {{
#include "server/bots/champion/learned/one_way_10_weights.inc"
}};
const Weights kOneWaySide18 = {{
#include "server/bots/champion/learned/one_way_18_weights.inc"
}};
const Weights kTwoWaySide6 = {{
#include "server/bots/champion/learned/two_way_6_weights.inc"
}};
const Weights kTwoWaySide11 = {{
#include "server/bots/champion/learned/two_way_11_weights.inc"
}};

const ValueNet kOneWaySide10Net = {
#include "server/bots/champion/learned/one_way_10_net.inc"
};
const ValueNet kOneWaySide18Net = {
#include "server/bots/champion/learned/one_way_18_net.inc"
};
const ValueNet kTwoWaySide6Net = {
#include "server/bots/champion/learned/two_way_6_net.inc"
};
const ValueNet kTwoWaySide11Net = {
#include "server/bots/champion/learned/two_way_11_net.inc"
};

}  // namespace snakepit::champion
