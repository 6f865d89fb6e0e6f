// The parameters that a bot declares, and the values that it is given.

#ifndef SNAKEPIT_SERVER_CATALOG_PARAMETERS_H_
#define SNAKEPIT_SERVER_CATALOG_PARAMETERS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/catalog/bot_name.h"

namespace snakepit {

// A file that a client sends along with a bot's name. Both views point into the
// request, which must outlive them.
struct Attachment {
  absl::string_view name;  // The parameter that it is for.
  absl::string_view data;
};

struct Parameter {
  enum class Type : uint8_t { kChoice, kInteger, kReal, kFile };

  std::string name;
  Type type;
  // The words that it accepts. A number or a file may have some too, such as
  // "off".
  std::vector<std::string> choices = {};
  double min = 0;
  double max = 0;
  std::string default_value;
  std::string help;
};

// A checked value for every parameter of one bot. The getters require the name
// of a declared parameter.
//
// The value of a file is "sha256:" and the hash of its attachment, whatever the
// client calls it. So equal names mean equal bots, and results record the hash.
class Arguments {
 public:
  // Checks the `given` values against `parameters`, and fills in defaults. A
  // bad key, value or attachment gives INVALID_ARGUMENT. `attachments` must
  // outlive the result.
  static absl::StatusOr<Arguments> Bind(
      const std::vector<Parameter>& parameters, const BotName& given,
      std::span<const Attachment> attachments = {});

  // Returns the value as text, whatever its type.
  const std::string& Text(absl::string_view name) const;
  // Returns the value as a number, or nothing if it is one of the parameter's
  // words, such as "off".
  std::optional<double> Number(absl::string_view name) const;
  // Returns the bytes of the parameter's attachment, without copying them, or
  // nothing if it has none.
  std::optional<absl::string_view> File(absl::string_view name) const;

  // Returns OK if every file was sent, and FAILED_PRECONDITION if one is known
  // only by its hash, as in a replay.
  const absl::Status& files_at_hand() const { return files_at_hand_; }

  size_t attached_bytes() const;

  // Returns "key=value,..." in the declared order, with one spelling for each
  // value.
  std::string ToString() const;

 private:
  // The one spelling of a file's `value`, which is empty if none was given.
  absl::StatusOr<std::string> BindFile(const Parameter& parameter,
                                       const std::string& value);

  std::span<const Attachment> attachments_;
  absl::Status files_at_hand_;
  std::vector<std::pair<std::string, std::string>> values_;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_CATALOG_PARAMETERS_H_
