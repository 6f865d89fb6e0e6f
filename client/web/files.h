// The files of this folder, as the build bundles them.

#ifndef SNAKEPIT_CLIENT_WEB_FILES_H_
#define SNAKEPIT_CLIENT_WEB_FILES_H_

namespace snakepit::web {

// Whole pages. Each has "{{data}}" once, where its data goes.
extern const char kSavedGamePage[];
extern const char kSavedReportPage[];

// The served page is the same at every address; its script looks at that.
extern const char kSitePage[];
extern const char kSiteScript[];
extern const char kSiteStyle[];
extern const char kSiteIcon[];

}  // namespace snakepit::web

#endif  // SNAKEPIT_CLIENT_WEB_FILES_H_
