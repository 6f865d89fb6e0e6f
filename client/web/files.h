// The files of this folder, as the build bundles them.

#ifndef SNAKEPIT_CLIENT_WEB_FILES_H_
#define SNAKEPIT_CLIENT_WEB_FILES_H_

#include <span>

namespace snakepit::web {

// Whole pages. Each has "{{data}}" once, where its data goes.
extern const char kSavedGamePage[];
extern const char kSavedReportPage[];

// The served page is the same at every address; its script looks at that.
extern const char kSitePage[];

// What that page loads.
struct File {
  const char* path;
  const char* type;
  const char* text;
};
extern const std::span<const File> kSiteFiles;

// The module with which Node runs a bot.js.
extern const char kNodeRunner[];

}  // namespace snakepit::web

#endif  // SNAKEPIT_CLIENT_WEB_FILES_H_
