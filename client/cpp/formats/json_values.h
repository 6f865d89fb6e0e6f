// Writes messages by their layouts, as JSON or as rows of CSV.

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_

#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

#include "client/cpp/formats/layout.h"

namespace snakepit::client {

// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

// The names of the keys that are written on request, and are wanted.
using WantedKeys = std::span<const std::string_view>;

// Returns one object. `opening` is its text up to the message's keys, such as
// {"type":"game", with the comma.
std::string JsonObject(std::string_view opening,
                       const google::protobuf::Message& message,
                       const Layout& layout, WantedKeys wanted = {});
// Returns the message by its own layout, to be a part of a larger value.
Json ToJson(const google::protobuf::Message& message);

// The layout's keys must hold no objects. A list has spaces between its items.
std::string CsvHeading(const Layout& layout, WantedKeys wanted = {});
std::string CsvRow(const google::protobuf::Message& message,
                   const Layout& layout, WantedKeys wanted = {});

// Returns the value on one line. Bytes that are not UTF-8 become U+FFFD.
std::string Dump(const Json& value);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_JSON_VALUES_H_
