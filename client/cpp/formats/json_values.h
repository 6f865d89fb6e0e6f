// Spells messages as JSON values, in the one way that docs/formats.md defines.

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_

#include <nlohmann/json.hpp>
#include <string>

#include "absl/strings/string_view.h"
#include "snakepit/v1/results.pb.h"

namespace snakepit::client {

// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

Json ToJson(const google::protobuf::RepeatedPtrField<v1::Point>& points);
Json ToJson(const v1::BotSpec& bot);
Json ToJson(const v1::Position& start);
Json ToJson(const v1::Rules& rules);
Json ToJson(const v1::Score& score);
Json ToJson(const v1::Interval& interval);
// Null if no game has the figure.
Json ToJson(const v1::Distribution& values);
Json ToJson(const v1::Summary& summary);

// Returns the name of an enum's value in lower case, without its `prefix`; or
// null if it is UNSPECIFIED.
Json WordJson(absl::string_view name, absl::string_view prefix);

// Returns the value on one line. Bytes that are not UTF-8 become U+FFFD.
std::string Dump(const Json& value);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_
