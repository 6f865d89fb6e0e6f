// Runs a page's call on the worker pool, as the body of an HTTP response.

#ifndef SNAKEPIT_SERVER_HTTP_CALL_STREAM_H_
#define SNAKEPIT_SERVER_HTTP_CALL_STREAM_H_

#include <memory>
#include <string>

#include "server/api/gate.h"
#include "server/api/pages/page_calls.h"
#include "server/http/listener.h"

namespace snakepit {

// The lines are those of call_chain.h, and last {"end": {}} or {"error":
// {"code", "message", "field"}}. The call runs only while the
// client has room for more, so one who never reads holds no worker.
std::unique_ptr<HttpStream> OpenCallStream(std::unique_ptr<Ticket> ticket,
                                           const PageCall& call,
                                           std::string request);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_CALL_STREAM_H_
