// Describes a flag as data, so that only main.cc compiles the large header of
// the command line's parser.

#ifndef SNAKEPIT_CLIENT_CLI_FLAGS_FLAG_H_
#define SNAKEPIT_CLIENT_CLI_FLAGS_FLAG_H_

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace snakepit::cli {

// A flag's text, if it was given. Commands read numbers from it themselves, so
// that every error is worded alike.
using FlagText = std::optional<std::string>;

struct Flag {
  // "--name", or a word in capitals for a positional argument.
  std::string name;
  // Stands for the value in the help.
  std::string placeholder;
  std::string help;
  // Where the parser puts the value. A list takes one or more positional
  // arguments, or one value for each time that its flag is given.
  std::variant<bool*, FlagText*, std::vector<std::string>*> target;
  // The environment variable that stands in when the flag is absent.
  std::string variable = {};
  // Lets a list of positional arguments be empty.
  bool is_optional = false;
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_FLAGS_FLAG_H_
