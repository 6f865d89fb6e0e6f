// Reads the JSON objects of stored files, with errors that name the key.

#ifndef SNAKEPIT_CLIENT_CPP_FORMATS_JSON_FIELDS_H_
#define SNAKEPIT_CLIENT_CPP_FORMATS_JSON_FIELDS_H_

#include <cstdint>
#include <functional>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit::client {

// The values of a header's "kind". Files of solo games leave it out.
inline constexpr char kSoloKind[] = "solo";
inline constexpr char kBattleKind[] = "battle";

// Returns a discarded value if the text is not JSON.
nlohmann::json ParseJson(absl::string_view text);

// Reads the keys of one object. After a fault it gives empty values, and
// `fault` keeps the first, so that callers need not check each read.
class Fields {
 public:
  // Faults put `path` before a key, as in "board.".
  Fields(const nlohmann::json& object, std::string& fault,
         std::string path = "")
      : object_(object), fault_(fault), path_(std::move(path)) {}

  void Fail(const std::string& what) const;
  // Fails with the key's whole name, followed by `what`.
  void FailAt(const char* key, const std::string& what) const;
  // Fails unless this is the first object of such a file.
  void CheckHeader(const std::string& type, const std::string& kind,
                   uint64_t version) const;

  bool is_null() const { return object_.is_null(); }
  bool Has(const char* key) const { return !At(key).is_null(); }
  Fields Object(const char* key) const;
  // As Object, but faults name the keys within it as "key.inner".
  Fields Nested(const char* key) const;
  // Returns the items of a list of objects. An item may also be null.
  std::vector<Fields> Objects(const char* key) const;

  template <typename Integer = uint64_t>
  Integer Number(const char* key) const {
    const bool fits =
        At(key).is_number_unsigned() &&
        At(key).get<uint64_t>() <= std::numeric_limits<Integer>::max();
    Expect(key, fits, "a whole number in range");
    return fits ? At(key).get<Integer>() : 0;
  }

  double Decimal(const char* key) const;
  bool Boolean(const char* key) const;
  std::string Text(const char* key) const;
  // Returns the text in lower case, without white space around it.
  std::string Word(const char* key) const;
  uint64_t Seed() const;
  // Returns letters in capitals and without white space, so that a move's place
  // in them is its step.
  std::string Moves(const char* key) const;
  const nlohmann::json& List(const char* key) const;
  void ReadCells(const nlohmann::json& list,
                 google::protobuf::RepeatedPtrField<v1::Point>* points) const;

  // Returns the object that has item `index` of each of this one's lists.
  nlohmann::json Column(size_t index) const;
  // Returns a reader of another object, which shares this one's fault.
  Fields With(const nlohmann::json& object) const { return {object, fault_}; }

 private:
  const nlohmann::json& At(const char* key) const;
  const nlohmann::json& Expect(const char* key, bool holds,
                               const char* kind) const;

  const nlohmann::json& object_;
  std::string& fault_;
  std::string path_;
};

// Gives `read` each line of a result file, until one has a fault. A last line
// that is cut off is left out, and `on_cut_off` is called if it is set.
absl::Status ReadResultLines(const std::string& name, const std::string& text,
                             const std::function<void(const Fields&)>& read,
                             const std::function<void()>& on_cut_off);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_FORMATS_JSON_FIELDS_H_
