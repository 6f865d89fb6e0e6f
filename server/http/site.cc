#include "server/http/site.h"

#include <uriparser/Uri.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/web/files.h"
#include "server/base/sha256.h"
#include "server/http/call_stream.h"

namespace snakepit {
namespace {

constexpr char kContentSecurityPolicy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'";

// Those of client/web/site/site.js. Any other gets the same page, with 404.
constexpr std::array kPagePaths = {"/",
                                   "/play",
                                   "/battle",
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

std::string JsonText(const nlohmann::json& value) {
  return value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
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

HttpResponse Refusal(int status, const char* cause) {
  return ResponseOf(status, "text/plain", absl::StrCat(cause, "\n"));
}

struct Asset {
  const char* type;
  std::string text;
  std::string tag = absl::StrCat("\"", Sha256Hex(text).substr(0, 16), "\"");

  HttpResponse Serve(const HttpRequest& request, int status = 200) const {
    const bool is_known =
        status == 200 && absl::StrContains(request.if_none_match, tag);
    HttpResponse response =
        ResponseOf(is_known ? 304 : status, type, is_known ? "" : text);
    response.headers.insert(response.headers.end(),
                            {{"ETag", tag}, {"Cache-Control", "no-cache"}});
    return response;
  }
};

class Site {
 public:
  Site(Gate& gate, SiteOptions options)
      : gate_(gate), options_(std::move(options)) {}

  HttpResponse operator()(const HttpRequest& request) const {
    auto [target, query] = std::pair<std::string, absl::string_view>(
        absl::StrSplit(request.target, absl::MaxSplits('?', 1)));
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
    return url.has_value() ? Serve(request, *url, query)
                           : page_.Serve(request, 404);
  }

 private:
  bool AnswersTo(const std::string& name) const {
    return name.empty() || options_.host_names.empty() ||
           std::ranges::any_of(options_.host_names, [&](const auto& known) {
             return absl::EqualsIgnoreCase(known, name);
           });
  }

  HttpResponse Serve(const HttpRequest& request, const Url& url,
                     absl::string_view query) const {
    for (const auto& [path, asset] : assets_) {
      if (url.Has(path)) return asset.Serve(request);
    }
    if (url.Has("/api/*")) {
      const bool has_request = absl::ConsumePrefix(&query, "request=");
      return Call(request, url.path[1],
                  has_request ? Unescaped(std::string(query)) : "{}");
    }
    if (url.Has("/api/contests/*/games"))
      return Call(request, "ListContestGames",
                  JsonText({{"contest", url.path[2]}}));
    const bool is_page = std::ranges::any_of(
        kPagePaths, [&](const char* path) { return url.Has(path); });
    return page_.Serve(request, is_page ? 200 : 404);
  }

  HttpResponse Call(const HttpRequest& request, const std::string& name,
                    std::string json) const {
    const PageCall* const call = FindPageCall(name);
    if (call == nullptr) return Refusal(404, "Pages may make no such call.");
    // Another site's page could not read the answer, but could make it work.
    if (absl::EndsWith(request.fetch_site, "-site"))
      return Refusal(403, "Only this server's own pages may ask for this.");
    HttpResponse response = ResponseOf(200, "application/x-ndjson", "");
    // The second keeps nginx from holding back a live game.
    response.headers.insert(
        response.headers.end(),
        {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}});
    response.stream = OpenCallStream(
        gate_.AdmitVisitor({call->method, call->is_stream, request.peer}),
        *call, std::move(json));
    return response;
  }

  // Tells the script about this server, as client/web/types.d.ts says.
  std::string Script() const {
    const nlohmann::json server = {{"hasTokens", options_.has_tokens},
                                   {"address", options_.api_address}};
    return absl::StrCat("const SERVER = ", JsonText(server), ";\n",
                        web::kSiteScript);
  }

  Gate& gate_;
  const SiteOptions options_;
  const Asset page_{"text/html", web::kSitePage};
  const std::map<absl::string_view, Asset> assets_ = {
      {"/site.js", {"text/javascript", Script()}},
      {"/site.css", {"text/css", web::kSiteStyle}},
      {"/icon.svg", {"image/svg+xml", web::kSiteIcon}}};
};

}  // namespace

HttpHandler MakeSite(Gate& gate, SiteOptions options) {
  return Site(gate, std::move(options));
}

}  // namespace snakepit
