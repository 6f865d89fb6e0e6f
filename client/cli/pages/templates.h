// The files of client/web, which the build joins into one template for each
// page.

#ifndef SNAKEPIT_CLIENT_CLI_PAGES_TEMPLATES_H_
#define SNAKEPIT_CLIENT_CLI_PAGES_TEMPLATES_H_

namespace snakepit::cli {

// Each has kDataMarker once, where its data goes as JSON.
const char* ReplayTemplate();
const char* BattleTemplate();
const char* ReportTemplate();
inline constexpr char kDataMarker[] = "{{data}}";

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_PAGES_TEMPLATES_H_
