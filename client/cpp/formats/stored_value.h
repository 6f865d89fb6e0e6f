// Reads stored JSON, with errors that name the key at fault.
//
//   StoredJson json;
//   const StoredValue game = json.Parse(text);
//   const uint64_t steps = game["steps"].Number();
//   if (!json.fault().empty()) ...

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_STORED_VALUE_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_STORED_VALUE_H_

#include <simdjson.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/string_view.h"
#include "client/cpp/formats/layout.h"

namespace snakepit::client {

// After a fault it gives empty values, and the first fault is kept, so that
// callers need not check each read. It must not outlive the value that it is a
// part of.
class StoredValue {
 public:
  // A null counts as missing.
  bool exists() const { return json_.has_value() && !json_->is_null(); }
  bool is_text() const { return exists() && json_->is_string(); }
  bool is_list() const { return exists() && json_->is_array(); }
  std::string_view key() const { return key_; }

  // Of two equal keys the last counts.
  StoredValue operator[](std::string_view key) const&;
  // Does the same for a key in any letter case, as Battlesnake's programs do.
  StoredValue AnyCase(std::string_view key) const&;
  std::vector<StoredValue> Members() const&;
  std::vector<StoredValue> Items() const&;
  void operator[](std::string_view key) const&& = delete;
  void AnyCase(std::string_view key) const&& = delete;
  void Members() const&& = delete;
  void Items() const&& = delete;

  // Accepts 6.0 for 6, as tools that hold all numbers as doubles write it.
  uint64_t Number(uint64_t max = UINT64_MAX) const;
  int32_t Integer() const;
  double Decimal() const { return As<double>("a number"); }
  bool Boolean() const { return As<bool>("true or false"); }
  std::string Text() const;
  // Returns the text in lower case, without white space around it; or
  // `if_missing`, where that is given.
  std::string Word(const char* if_missing = nullptr) const;

  // Returns its whole name in quotes, such as "rules.walls[3]".
  std::string Name() const;
  void Fail(const std::string& fault) const;
  // Fails with its name, and that it is missing or else is not of that `kind`.
  void FailNot(absl::string_view kind) const;

 private:
  friend class StoredJson;

  StoredValue(std::optional<simdjson::dom::element> json, std::string* fault,
              const StoredValue* whole = nullptr, std::string_view key = {},
              int index = -1)
      : json_(json), fault_(fault), whole_(whole), key_(key), index_(index) {}

  template <typename Type>
  Type As(const char* kind) const {
    Type value = {};
    if (!exists() || json_->get(value) != simdjson::SUCCESS) FailNot(kind);
    return value;
  }
  std::string Path() const;

  std::optional<simdjson::dom::element> json_;
  std::string* fault_;
  // What it is a part of, and its key or else its index there.
  const StoredValue* whole_;
  std::string_view key_;
  int index_;
};

class StoredJson {
 public:
  // Anything but one whole object is a fault, which is called `if_no_object`.
  // The value and the fault are valid until the next call.
  StoredValue Parse(
      absl::string_view text,
      const char* if_no_object = "it is cut off, or is not one JSON object");
  // Whether the text was JSON of any kind.
  bool is_whole() const { return is_whole_; }
  const std::string& fault() const { return fault_; }

 private:
  simdjson::dom::parser parser_;
  std::string padded_text_;
  std::string fault_;
  bool is_whole_ = false;
};

// Sets the fields that the value has. Those that it lacks stay as they are.
void ReadMessage(const StoredValue& value, const Layout& layout,
                 google::protobuf::Message& message);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_STORED_VALUE_H_
