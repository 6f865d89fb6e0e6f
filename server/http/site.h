// What the web listener serves: one page with its script and styles, and under
// /api/ the feeds that it draws from. docs/web.md lists the addresses.

#ifndef SNAKEPIT_SERVER_HTTP_SITE_H_
#define SNAKEPIT_SERVER_HTTP_SITE_H_

#include "server/api/gate.h"
#include "server/http/exchange.h"

namespace snakepit {

struct SiteOptions {
  // Whether visitors may have built-in bots play for them.
  bool visitors_may_play = false;
  // Whether to refuse a request that names any host but this machine. Otherwise
  // another site could point its own name at 127.0.0.1, and read the pages.
  bool is_local = true;
};

// Every feed passes `gate`, which must outlive the handler and its responses.
HttpHandler MakeSite(Gate& gate, SiteOptions options);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_SITE_H_
