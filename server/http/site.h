// What the web listener serves: one page with its files, and at /api/NAME a
// WebSocket for each call. docs/web.md has the rest.

#ifndef SNAKEPIT_SERVER_HTTP_SITE_H_
#define SNAKEPIT_SERVER_HTTP_SITE_H_

#include <string>
#include <vector>

#include "server/api/gate.h"
#include "server/http/listener.h"

namespace snakepit {

struct SiteOptions {
  bool has_tokens = false;
  // Set if the accounts trust whoever calls, as on loopback, but strangers can
  // reach the web listener. They then cannot organize, or list sessions.
  bool has_strangers = false;
  // Where bots reach the API, for the command that a contest's page shows.
  std::string api_address;
  // Unless it is empty, the only names that a request may give as its host.
  // Otherwise another site could point its own name here, and read the pages.
  // A numeric address is always answered.
  std::vector<std::string> host_names;
};

// Every call passes `gate`, which must outlive the handler and its responses.
HttpHandler MakeSite(Gate& gate, SiteOptions options);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_SITE_H_
