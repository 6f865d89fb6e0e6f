// Reads and writes a number in the name of any kind of bot: a built-in one,
// "bot.py:food=2", "exec:./bot --food=2", "exec:./bot {food}" or a URL.

#ifndef SNAKEPIT_SERVER_CATALOG_TUNED_NAME_H_
#define SNAKEPIT_SERVER_CATALOG_TUNED_NAME_H_

#include <optional>
#include <string>

namespace snakepit {

// Returns whether a parameter's name is safe in all of these, a shell included.
bool IsPlainName(const std::string& parameter);

// Returns the number that follows "PARAMETER=", if any does.
std::optional<double> ValueIn(const std::string& bot,
                              const std::string& parameter);

// Returns whether the name has "{PARAMETER}", and so is no bot as it stands.
bool HasPlaceFor(const std::string& bot, const std::string& parameter);

// Returns the name with the value in place of either of those. Failing that, it
// adds a parameter, a variable of the environment, or a part of the query.
std::string WithValue(std::string bot, const std::string& parameter,
                      double value);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_CATALOG_TUNED_NAME_H_
