// Carries a call of the table over a WebSocket, in Protobuf's JSON. docs/api.md
// states the messages.

#ifndef SNAKEPIT_SERVER_HTTP_JSON_CALL_H_
#define SNAKEPIT_SERVER_HTTP_JSON_CALL_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"
#include "server/api/gate.h"
#include "server/http/listener.h"
#include "server/transport/methods.h"

namespace snakepit {

// Returns {"response": MESSAGE}, given the binary form of a message of `type`.
absl::StatusOr<std::string> ResponseJson(
    const google::protobuf::Descriptor& type, const std::string& bytes);

// Returns {"end": {}}, or {"error": {"code", "message", "field"}}.
std::string EndingJson(const absl::Status& status);

// The call passes `gate` once its first message has come, which may be a token.
std::shared_ptr<SocketUser> MakeJsonCall(Gate& gate, const Method& method,
                                         const HttpRequest& request,
                                         bool may_organize);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_JSON_CALL_H_
