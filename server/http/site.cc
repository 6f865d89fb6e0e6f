#include "server/http/site.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "google/protobuf/stubs/common.h"
#include "server/base/addresses.h"
#include "server/base/sha256.h"
#include "server/http/assets.h"
#include "server/http/contest_feeds.h"
#include "server/http/game_feeds.h"

namespace snakepit {
namespace {

constexpr char kContentSecurityPolicy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'";

// What a feed is given: the parts of its path that stand at a *, and last the
// query's `request`. All are UTF-8.
using Arguments = std::vector<std::string>;

// The page at `path` draws from the feed at "/api" + `path`.
struct Route {
  absl::string_view path;
  // For the log and the metrics.
  const char* method;
  Feed::Script (*open)(const SiteOptions&, const Arguments&);
  // Whether it counts against --max-streams, rather than --max-calls.
  bool is_stream = true;
};

template <auto Function, size_t... Places>
Feed::Script Calling(const SiteOptions& /*options*/,
                     const Arguments& arguments) {
  return
      [arguments](Feed& feed) { return Function(feed, arguments[Places]...); };
}

// On a server with tokens, a visitor may not spend its time on games.
template <auto Function>
Feed::Script Playing(const SiteOptions& options, const Arguments& arguments) {
  if (options.visitors_may_play)
    return Calling<Function, 0>(options, arguments);
  return [](Feed&) {
    return absl::PermissionDeniedError(
        "this server has tokens, so it plays no games for visitors");
  };
}

Feed::Script Front(const SiteOptions& options, const Arguments& /*arguments*/) {
  return [options](Feed& feed) {
    RETURN_IF_ERROR(SendContests(feed));
    return options.visitors_may_play ? SendBuiltInBots(feed) : absl::OkStatus();
  };
}

constexpr std::array kRoutes = {
    Route{"/", "web.Front", Front, false},
    Route{"/play", "web.Play", Playing<PlaySoloFeed>},
    Route{"/battle", "web.Battle", Playing<PlayBattleFeed>},
    Route{"/watch/*", "web.WatchSession", Calling<WatchSessionFeed, 0>},
    Route{"/watch/*/replay", "web.SessionReplay",
          Calling<SessionReplayFeed, 0>},
    Route{"/contests/*", "web.Standings", Calling<StandingsFeed, 0>},
    Route{"/contests/*/projector", "web.Standings", Calling<StandingsFeed, 0>},
    Route{"/contests/*/entries/*", "web.Entry", Calling<EntryFeed, 0, 1>,
          false},
    Route{"/contests/*/games", "web.Games", Calling<ContestGamesFeed, 0, 1>,
          false},
    Route{"/contests/*/games/*", "web.ContestReplay",
          Calling<ContestReplayFeed, 0, 1>},
    Route{"/contests/*/games/*/live", "web.ContestGame",
          Calling<ContestGameFeed, 0, 1>},
};

// Returns nothing unless the result is UTF-8, as a proto's string must be.
std::optional<std::string> PercentDecoded(absl::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                           absl::ascii_isxdigit(text[i + 1]) &&
                           absl::ascii_isxdigit(text[i + 2]);
    decoded += is_escape ? absl::HexStringToBytes(text.substr(i + 1, 2))
                         : std::string(1, text[i]);
    if (is_escape) i += 2;
  }
  if (!google::protobuf::internal::IsStructurallyValidUTF8(decoded))
    return std::nullopt;
  return decoded;
}

std::optional<Arguments> MatchRoute(const Route& route, absl::string_view path,
                                    absl::string_view query) {
  const std::vector<absl::string_view> wanted =
      absl::StrSplit(route.path, '/', absl::SkipEmpty());
  const std::vector<absl::string_view> given =
      absl::StrSplit(path, '/', absl::SkipEmpty());
  if (wanted.size() != given.size()) return std::nullopt;
  std::vector<absl::string_view> encoded;
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] == "*") {
      encoded.push_back(given[i]);
    } else if (wanted[i] != given[i]) {
      return std::nullopt;
    }
  }
  encoded.push_back(absl::ConsumePrefix(&query, "request=") ? query : "{}");
  Arguments arguments;
  for (const absl::string_view part : encoded) {
    std::optional<std::string> decoded = PercentDecoded(part);
    if (!decoded.has_value()) return std::nullopt;
    arguments.push_back(*std::move(decoded));
  }
  return arguments;
}

bool NamesThisMachine(const std::string& host) {
  const bool has_port =
      host.find(':', host.starts_with('[') ? host.find(']') : 0) !=
      std::string::npos;
  return !host.starts_with("unix") && IsLocal(has_port ? host : host + ":80");
}

HttpResponse ResponseOf(int status, const char* type, std::string body) {
  return {.status = status,
          .headers =
              {{"Content-Type", absl::StrCat(type, "; charset=utf-8")},
               {"Content-Security-Policy", kContentSecurityPolicy},
               {"Cross-Origin-Resource-Policy", "same-origin"},
               // An address may be a secret: a watch id, or a contest's link.
               {"Referrer-Policy", "no-referrer"},
               {"X-Content-Type-Options", "nosniff"},
               {"X-Robots-Tag", "noindex"}},
          .body = std::move(body)};
}

struct Asset {
  Asset(const char* type, std::string_view text)
      : type(type),
        text(text),
        tag(absl::StrCat("\"", Sha256Hex(this->text).substr(0, 16), "\"")) {}

  HttpResponse Serve(const HttpRequest& request, int status = 200) const {
    const bool is_known =
        status == 200 && absl::StrContains(request.if_none_match, tag);
    HttpResponse response =
        ResponseOf(is_known ? 304 : status, type, is_known ? "" : text);
    response.headers.insert(response.headers.end(),
                            {{"ETag", tag}, {"Cache-Control", "no-cache"}});
    return response;
  }

  const char* type;
  std::string text;
  std::string tag;
};

class Site {
 public:
  Site(Gate& gate, SiteOptions options) : gate_(gate), options_(options) {}

  HttpResponse operator()(const HttpRequest& request) const {
    if (options_.is_local && !NamesThisMachine(request.host)) {
      return ResponseOf(
          421, "text/plain",
          "This server listens on loopback, so it answers only to "
          "localhost or 127.0.0.1.\n");
    }
    auto [path, query] = std::pair<absl::string_view, absl::string_view>(
        absl::StrSplit(request.target, absl::MaxSplits('?', 1)));
    if (const auto asset = assets_.find(path); asset != assets_.end())
      return asset->second.Serve(request);
    const bool is_feed = absl::ConsumePrefix(&path, "/api/");
    for (const Route& route : kRoutes) {
      const std::optional<Arguments> arguments = MatchRoute(route, path, query);
      if (!arguments.has_value()) continue;
      return is_feed ? OpenFeed(request, route, *arguments)
                     : page_.Serve(request);
    }
    return is_feed ? ResponseOf(404, "text/plain", "There is no such feed.\n")
                   : page_.Serve(request, 404);
  }

 private:
  HttpResponse OpenFeed(const HttpRequest& request, const Route& route,
                        const Arguments& arguments) const {
    // Another site's page could not read the feed, but could make it work.
    if (absl::EndsWith(request.fetch_site, "-site"))
      return ResponseOf(403, "text/plain",
                        "Only this server's own pages may ask for this.\n");
    HttpResponse response = ResponseOf(200, "application/x-ndjson", "");
    // The second keeps nginx from holding back a live game.
    response.headers.insert(
        response.headers.end(),
        {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}});
    response.stream =
        Feed::Open(gate_.AdmitVisitor({.method = route.method,
                                       .is_stream = route.is_stream,
                                       .peer = request.peer}),
                   route.open(options_, arguments));
    return response;
  }

  Gate& gate_;
  const SiteOptions options_;
  const Asset page_{"text/html", SitePage()};
  const std::map<absl::string_view, Asset> assets_ = {
      {"/site.js", {"text/javascript", SiteScript()}},
      {"/site.css", {"text/css", SiteStyle()}},
      {"/icon.svg", {"image/svg+xml", SiteIcon()}}};
};

}  // namespace

HttpHandler MakeSite(Gate& gate, SiteOptions options) {
  return Site(gate, options);
}

}  // namespace snakepit
