// The JSON of the values that the files of solo games and of battles share.

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_

#include <nlohmann/json.hpp>
#include <string>

#include "snakepit/v1/game.pb.h"
#include "snakepit/v1/results.pb.h"

namespace snakepit::client {

// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

Json ToJson(const google::protobuf::RepeatedPtrField<v1::Point>& points);
Json ToJson(const v1::Interval& interval);
// Null if no game has the figure.
Json ToJson(const v1::Distribution& values);

// Returns one line. Bytes that are not UTF-8 are replaced.
std::string Dump(const Json& line);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_
