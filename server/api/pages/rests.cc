// RestAfter, which page_calls.h declares.

#include "server/api/pages/page_calls.h"

namespace snakepit {

std::chrono::milliseconds RestAfter(const google::protobuf::Message& response) {
  using std::chrono::milliseconds;
  // However long they are, a viewer then takes at most about 30 kB/s.
  if (auto* news = dynamic_cast<const v1::WatchStandingsResponse*>(&response))
    return milliseconds(500 + 12 * news->standings().entries_size());
  // A message holds more than a page shows in this time, so most of a game that
  // its viewer leaves is never made.
  if (dynamic_cast<const v1::WatchContestGameResponse*>(&response))
    return milliseconds(200);
  // Twenty pictures a second are enough to follow a session.
  auto* piece = dynamic_cast<const pages::v1::ViewGameResponse*>(&response);
  return milliseconds(piece != nullptr && piece->has_session() ? 50 : 0);
}

}  // namespace snakepit
