#include "server/http/site.h"

#include <uriparser/Uri.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/web/files.h"
#include "server/api/contests/contest_calls.h"
#include "server/base/sha256.h"
#include "server/base/status_macros.h"
#include "server/http/json_call.h"

namespace snakepit {
namespace {

constexpr char kPagePolicy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'";
// A visitor's bot runs under this one. Its own text is all that it can load.
constexpr char kBotPolicy[] =
    "default-src 'none'; script-src blob:; worker-src 'none'";

// Those of client/web/site/site.js. Any other gets the same page, with 404.
constexpr std::array kPagePaths = {"/",
                                   "/play",
                                   "/battle",
                                   "/game",
                                   "/write",
                                   "/learn",
                                   "/watch/*",
                                   "/watch/*/replay",
                                   "/contests/*",
                                   "/contests/*/projector",
                                   "/contests/*/entries/*",
                                   "/contests/*/games",
                                   "/contests/*/games/*",
                                   "/contests/*/games/*/live"};

std::string Unescaped(std::string text) {
  text.resize(uriUnescapeInPlaceA(text.data()) - text.data());
  return text;
}

struct Url {
  // Empty for a numeric address.
  std::string host_name;
  // Decoded, and without empty segments.
  std::vector<std::string> path;

  // Returns nothing unless it is a whole URL with a host, and with no user.
  static std::optional<Url> Parse(const std::string& text) {
    UriUriA uri;
    if (uriParseSingleUriA(&uri, text.c_str(), nullptr) != URI_SUCCESS)
      return std::nullopt;
    Url url;
    if (uri.hostData.ip4 == nullptr && uri.hostData.ip6 == nullptr)
      url.host_name.assign(uri.hostText.first, uri.hostText.afterLast);
    for (auto* part = uri.pathHead; part != nullptr; part = part->next) {
      const std::string segment(part->text.first, part->text.afterLast);
      if (!segment.empty()) url.path.push_back(Unescaped(segment));
    }
    const bool is_whole =
        uri.hostText.first != nullptr && uri.userInfo.first == nullptr;
    uriFreeUriMembersA(&uri);
    return is_whole ? std::optional(url) : std::nullopt;
  }

  // A * stands for any one segment.
  bool Has(absl::string_view pattern) const {
    const std::vector<std::string> wanted =
        absl::StrSplit(pattern, '/', absl::SkipEmpty());
    return std::ranges::equal(wanted, path, [](auto& one, auto& given) {
      return one == "*" || one == given;
    });
  }
};

HttpResponse ResponseOf(int status, const char* type, std::string body,
                        const char* policy = kPagePolicy) {
  return {.status = status,
          .headers =
              {{"Content-Type", absl::StrCat(type, "; charset=utf-8")},
               {"Content-Security-Policy", policy},
               {"Cross-Origin-Resource-Policy", "same-origin"},
               // An address may be a secret: a watch id, or a contest's link.
               {"Referrer-Policy", "no-referrer"},
               {"X-Content-Type-Options", "nosniff"},
               {"X-Robots-Tag", "noindex"}},
          .body = std::move(body)};
}

HttpResponse Refusal(int status, const char* cause) {
  return ResponseOf(status, "text/plain", absl::StrCat(cause, "\n"));
}

struct Asset {
  const char* type;
  std::string text;
  const char* policy = kPagePolicy;
  std::string tag = absl::StrCat("\"", Sha256Hex(text).substr(0, 16), "\"");

  HttpResponse Serve(const HttpRequest& request, int status = 200) const {
    const bool is_known =
        status == 200 && absl::StrContains(request.if_none_match, tag);
    HttpResponse response =
        ResponseOf(is_known ? 304 : status, type, is_known ? "" : text, policy);
    response.headers.insert(response.headers.end(),
                            {{"ETag", tag}, {"Cache-Control", "no-cache"}});
    return response;
  }
};

int HttpStatusOf(const absl::Status& status) {
  if (status.ok()) return 200;
  if (absl::IsNotFound(status)) return 404;
  if (absl::IsResourceExhausted(status)) return 429;
  return absl::IsUnavailable(status) ? 503 : 500;
}

absl::StatusOr<std::string> GamesJson(const Ticket& ticket,
                                      const std::string& contest) {
  RETURN_IF_ERROR(ticket.admission());
  v1::ListContestGamesRequest request;
  request.set_contest(contest);
  v1::ListContestGamesResponse response;
  ASSIGN_OR_RETURN(const Work work,
                   ListContestGames(ticket.context(), request, response));
  RETURN_IF_ERROR(work([] { return false; }).status());
  return ResponseJson(*response.GetDescriptor(), response.SerializeAsString());
}

// The messages that ListContestGames sends over a WebSocket, a line each.
HttpResponse ListGames(Ticket& ticket, const std::string& contest) {
  const absl::StatusOr<std::string> json = GamesJson(ticket, contest);
  ticket.set_result(json.status());
  HttpResponse response =
      ResponseOf(HttpStatusOf(json.status()), "application/x-ndjson",
                 absl::StrCat(json.ok() ? *json + "\n" : "",
                              EndingJson(json.status()), "\n"));
  response.headers.emplace_back("Cache-Control", "no-store");
  return response;
}

// A browser says whose page asks. Other programs need not.
bool IsFromAnotherSite(const HttpRequest& request) {
  const auto is_own = [&](const char* scheme) {
    return absl::EqualsIgnoreCase(request.origin, scheme + request.host);
  };
  return absl::EndsWith(request.fetch_site, "-site") ||
         !(request.origin.empty() || is_own("http://") || is_own("https://"));
}

class Site {
 public:
  Site(Gate& gate, SiteOptions options)
      : gate_(gate), options_(std::move(options)) {
    for (const auto& [path, type, text] : web::kSiteFiles) {
      const absl::string_view name = path;
      assets_.emplace(name,
                      Asset{type, name == "/site.js" ? Preamble() + text : text,
                            name == "/worker.js" ? kBotPolicy : kPagePolicy});
    }
  }

  HttpResponse operator()(const HttpRequest& request) const {
    const std::string target =
        request.target.substr(0, request.target.find('?'));
    // An absolute target has its own host, which overrules the header.
    const bool is_absolute = !target.starts_with('/');
    const std::string root = "http://" + request.host;
    const std::optional<Url> host = Url::Parse(root);
    const std::optional<Url> url =
        Url::Parse(is_absolute ? target : root + target);
    if (!host || request.host.find_first_of("/?#") != std::string::npos ||
        (is_absolute && !url)) {
      return Refusal(400, "The request's Host or target is not valid.");
    }
    if (!AnswersTo(url.value_or(*host).host_name)) {
      return Refusal(421,
                     "This server does not answer to that name. Use its "
                     "address, or have its operator add it to --http-hosts.");
    }
    return url.has_value() ? Serve(request, *url) : page_.Serve(request, 404);
  }

 private:
  bool AnswersTo(const std::string& name) const {
    return name.empty() || options_.host_names.empty() ||
           std::ranges::any_of(options_.host_names, [&](const auto& known) {
             return absl::EqualsIgnoreCase(known, name);
           });
  }

  HttpResponse Serve(const HttpRequest& request, const Url& url) const {
    for (const auto& [path, asset] : assets_) {
      if (url.Has(path)) return asset.Serve(request);
    }
    if (url.Has("/api/*") || url.Has("/api/contests/*/games")) {
      if (!IsFromAnotherSite(request)) return Call(request, url);
      return Refusal(403,
                     "Another site's page may not make calls here: the "
                     "request's Origin is not its Host.");
    }
    const bool is_page = std::ranges::any_of(
        kPagePaths, [&](const char* path) { return url.Has(path); });
    return page_.Serve(request, is_page ? 200 : 404);
  }

  HttpResponse Call(const HttpRequest& request, const Url& url) const {
    if (url.path.size() > 2) return AnswerWithGames(request, url.path[2]);
    const auto method = std::ranges::find(
        AllMethods(), url.path[1], [](auto& one) { return one.rpc->name(); });
    if (method == AllMethods().end())
      return Refusal(404, "There is no such call.");
    if (!request.wants_socket)
      return Refusal(400, "A call needs a WebSocket. A proxy must pass it on.");
    // A session's id is all that it takes to move it.
    if (options_.has_strangers && url.path[1] == "ListSessions")
      return Refusal(403, "Without tokens, sessions are listed only by gRPC.");
    return {.socket_user =
                MakeJsonCall(gate_, *method, request, !options_.has_strangers)};
  }

  HttpResponse AnswerWithGames(const HttpRequest& request,
                               const std::string& contest) const {
    std::shared_ptr<Ticket> ticket =
        gate_.AdmitVisitor({"ListContestGames", false, request.peer});
    return {
        .later = [ticket, contest, post = request.post](const auto& respond) {
          ticket->context().pool.Post(
              ticket.get(), [=, held = ticket](const auto&) mutable {
                HttpResponse response = ListGames(*held, contest);
                // The ticket goes along, since the pool may outlive the gate.
                post({}, [respond, response, last = std::move(held)] {
                  respond(response);
                });
                return WorkerPool::Next::kDone;
              });
        }};
  }

  // Tells the script about this server, as client/web/types.d.ts says.
  std::string Preamble() const {
    const nlohmann::json server = {{"hasTokens", options_.has_tokens},
                                   {"address", options_.api_address}};
    return absl::StrCat(
        "const SERVER = ",
        server.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace),
        ";\n");
  }

  Gate& gate_;
  const SiteOptions options_;
  const Asset page_{"text/html", web::kSitePage};
  std::map<absl::string_view, Asset> assets_;
};

}  // namespace

HttpHandler MakeSite(Gate& gate, SiteOptions options) {
  return Site(gate, std::move(options));
}

}  // namespace snakepit
