#include "server/api/convert/errors.h"

#include <optional>

#include "server/base/errors.h"
#include "snakepit/v1/errors.pb.h"

namespace snakepit {

std::string SerializeErrorDetails(const absl::Status& status) {
  const std::optional<BlamedField> field = GetBlamedField(status);
  if (!field.has_value()) return "";
  v1::FieldError detail;
  detail.set_field(field->path);
  v1::ErrorStatus message;
  message.set_code(status.raw_code());
  // Clients refuse more than 8 KiB of trailers, which must hold the text three
  // times. A longer text is sent only once, as the call's own message.
  constexpr size_t kLongestRepeatedText = 2000;
  if (status.message().size() <= kLongestRepeatedText) {
    detail.set_description(field->description);
    message.set_message(std::string(status.message()));
  }
  message.add_details()->PackFrom(detail);
  return message.SerializeAsString();
}

}  // namespace snakepit
