// The calls that a visitor of the web pages may make, by name and in JSON.

#ifndef SNAKEPIT_SERVER_API_PAGES_PAGE_CALLS_H_
#define SNAKEPIT_SERVER_API_PAGES_PAGE_CALLS_H_

#include <string>

#include "server/api/pages/call_chain.h"
#include "snakepit/pages/v1/pages.pb.h"

namespace snakepit {

struct PageCall {
  // "web." and the name of the RPC, for the log and the metrics.
  const char* method;
  // Whether it counts against --max-streams, rather than --max-calls.
  bool is_stream;
  absl::Status (*start)(CallChain& chain, const std::string& request);
};

// Returns null unless pages may call the RPC of that name.
const PageCall* FindPageCall(const std::string& name);

// PageService.ViewGame, which pages.proto documents.
absl::Status ViewGame(CallChain& chain,
                      const pages::v1::ViewGameRequest& request);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_PAGES_PAGE_CALLS_H_
