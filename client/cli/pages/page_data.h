// Puts data into a page.

#ifndef SNAKEPIT_CLIENT_CLI_PAGES_PAGE_DATA_H_
#define SNAKEPIT_CLIENT_CLI_PAGES_PAGE_DATA_H_

#include <nlohmann/json.hpp>
#include <string>

#include "absl/strings/str_replace.h"
#include "client/cli/pages/templates.h"
#include "google/protobuf/util/json_util.h"

namespace snakepit::cli {

// Uses Protobuf's standard mapping, so the proto files document the page's
// data.
inline nlohmann::json MessageJson(const google::protobuf::Message& message) {
  std::string text;
  if (!google::protobuf::util::MessageToJsonString(message, &text).ok())
    return nullptr;
  return nlohmann::json::parse(text);
}

// Without a "<", no text in the data can end the element that holds it.
inline std::string FillTemplate(const char* page, const nlohmann::json& data) {
  const std::string text =
      data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return absl::StrReplaceAll(
      page, {{kDataMarker, absl::StrReplaceAll(text, {{"<", "\\u003c"}})}});
}

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_PAGES_PAGE_DATA_H_
