// The files of client/web, which the build joins into the served site.

#ifndef SNAKEPIT_SERVER_HTTP_ASSETS_H_
#define SNAKEPIT_SERVER_HTTP_ASSETS_H_

#include <string_view>

namespace snakepit {

// The page is the same at every address; the script looks at that.
std::string_view SitePage();
std::string_view SiteScript();
std::string_view SiteStyle();
std::string_view SiteIcon();

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_ASSETS_H_
