// How a message is spelled in a file. proto/file_layouts.txt describes that,
// and explains the terms.

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_LAYOUT_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_LAYOUT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "google/protobuf/message.h"

namespace snakepit::client {

using Field = google::protobuf::FieldDescriptor;

// The "kind" in the first object of a file. Files of solo games leave it out.
inline constexpr char kSoloKind[] = "solo";
inline constexpr char kBattleKind[] = "battle";

struct Layout {
  enum class Shape : uint8_t { kObject, kList, kBare, kNamed };

  // One field of a key's path, and the means to get and set it.
  struct Step {
    const Field* field;
    const google::protobuf::Reflection* access;
  };

  struct Key {
    std::string name;
    std::vector<Step> path = {};
    bool is_optional = false;
    bool is_sparse = false;
    bool is_on_request = false;
    bool is_digits = false;
    bool is_signed = false;
    bool is_nonzero = false;
    bool is_moves = false;
    const Layout* inner = nullptr;        // For a message.
    std::vector<std::string> words = {};  // For an enum, by number.
  };

  Shape shape = Shape::kObject;
  std::vector<Key> keys;
};

// Returns the layout of that name, or else the message's own. Thread-safe.
const Layout& LayoutOf(const google::protobuf::Descriptor* message,
                       const std::string& name = "");

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_LAYOUT_H_
