// Files that a client sends along with a bot's name.

#ifndef SNAKEPIT_SERVER_BOTS_ATTACHMENT_H_
#define SNAKEPIT_SERVER_BOTS_ATTACHMENT_H_

#include "absl/strings/string_view.h"

namespace snakepit {

// Owns nothing: both views point into the request, which must outlive them.
struct Attachment {
  absl::string_view name;  // The parameter that it is for.
  absl::string_view data;
};

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BOTS_ATTACHMENT_H_
