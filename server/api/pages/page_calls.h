// What the web pages need besides the API's own calls.

#ifndef SNAKEPIT_SERVER_API_PAGES_PAGE_CALLS_H_
#define SNAKEPIT_SERVER_API_PAGES_PAGE_CALLS_H_

#include <chrono>
#include <memory>

#include "server/api/call.h"
#include "snakepit/pages/v1/pages.pb.h"

namespace snakepit {

// PageService.ViewGame, which pages.proto documents. It takes one request, and
// is a conversation only so that it runs on the pool.
std::unique_ptr<
    Conversation<pages::v1::ViewGameRequest, pages::v1::ViewGameResponse>>
ViewGame(const CallContext& call);

// Returns how long the web waits after it has sent `response`. That saves work
// in the calls that people watch, which skip what a slow reader has missed.
std::chrono::milliseconds RestAfter(const google::protobuf::Message& response);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_PAGES_PAGE_CALLS_H_
