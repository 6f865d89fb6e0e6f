// Reads the values of a JSON object by key, as docs/formats.md spells them.
//
//   JsonParser parser;
//   std::string fault;
//   const Fields fields(parser.Parse(text), fault);
//   const uint64_t steps = fields.Number("steps");
//   if (!fault.empty()) ...

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_JSON_FIELDS_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_JSON_FIELDS_H_

#include <simdjson.h>

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit::client {

// The values of a header's "kind". Files of solo games leave it out.
inline constexpr char kSoloKind[] = "solo";
inline constexpr char kBattleKind[] = "battle";

using JsonValue = simdjson::dom::element;

class JsonParser {
 public:
  // Returns nothing unless `text` is one whole JSON value. The value is valid
  // until the next call.
  std::optional<JsonValue> Parse(absl::string_view text);

 private:
  simdjson::dom::parser parser_;
  std::string padded_text_;
};

// After a fault it gives empty values, and `fault` keeps the first, so that
// callers need not check each read. A null counts as missing, and of two equal
// keys the last counts.
class Fields {
 public:
  using Points = google::protobuf::RepeatedPtrField<v1::Point>;

  struct Member {
    std::string_view key;
    JsonValue value;
  };

  // Anything but an object is a fault. Faults put `path` before a key, as in
  // "board.".
  Fields(const std::optional<JsonValue>& object, std::string& fault,
         std::string path = "");
  // Reads a file that is one object. `parser` must outlive the result.
  static Fields OfFile(JsonParser& parser, absl::string_view text,
                       std::string& fault);

  bool ok() const { return fault_.empty(); }
  void Fail(const std::string& what) const;
  // Fails with the key's whole name, followed by `what`.
  void FailAt(std::string_view key, const std::string& what) const;
  // Fails unless this is the first object of such a file.
  void CheckHeader(const std::string& type, const std::string& kind,
                   uint64_t version) const;

  bool is_null() const { return is_null_; }
  std::span<const Member> members() const { return members_; }
  bool Has(std::string_view key) const { return Find(key) != nullptr; }

  Fields Object(std::string_view key) const { return ObjectAt(key, ""); }
  // As Object, but faults name the keys within it as "key.inner".
  Fields Nested(std::string_view key) const {
    return ObjectAt(key, path_ + std::string(key) + ".");
  }
  // Returns the items of a list of objects. An item may also be null.
  std::vector<Fields> Objects(std::string_view key) const;
  // Returns the object that has item `index` of each of this one's lists.
  Fields Column(size_t index) const;
  std::vector<JsonValue> List(std::string_view key) const;

  double Decimal(std::string_view key) const;
  bool Boolean(std::string_view key) const;
  std::string Text(std::string_view key) const;
  // Returns the text in lower case, without white space around it.
  std::string Word(std::string_view key) const;

  // Returns letters in capitals and without white space, so that a move's place
  // in them is its step.
  std::string Moves(std::string_view key) const;

  // Accepts 6.0 for 6, as tools that hold all numbers as doubles write it.
  template <typename Integer = uint64_t>
  Integer Number(std::string_view key) const {
    return static_cast<Integer>(
        NumberUpTo(key, std::numeric_limits<Integer>::max()));
  }
  // Returns "seed", which may be a number or its digits as text.
  uint64_t Seed() const;
  void ReadNumbers(std::string_view key,
                   google::protobuf::RepeatedField<uint64_t>* numbers) const;

  // Adds the cells of a list of [x, y] to `points`.
  void ReadCells(std::string_view key, Points* points) const;
  // Adds a snake for each such list in a list.
  void ReadSnakes(std::string_view key, v1::Position& position) const;

 private:
  explicit Fields(std::string& fault, std::string path)
      : fault_(fault), path_(std::move(path)) {}

  Fields ObjectAt(std::string_view key, std::string path) const;
  const JsonValue* Find(std::string_view key) const;
  void FailNot(std::string_view key, const char* kind) const;
  uint64_t NumberUpTo(std::string_view key, uint64_t max) const;
  void AddCell(JsonValue cell, Points* points) const;

  absl::InlinedVector<Member, 16> members_;
  bool is_null_ = true;
  std::string& fault_;
  std::string path_;
};

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_JSON_FIELDS_H_
