#include "server/app/server.h"

#include <optional>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "server/access/tls_files.h"
#include "server/base/addresses.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"
#include "server/http/site.h"

namespace snakepit {
namespace {

absl::Status CheckAddresses(const ServerOptions& options) {
  RETURN_IF_ERROR(CheckAddress("--listen", options.listen));
  for (const auto& [flag, address] :
       {std::pair("--http-listen", options.http_listen),
        std::pair("--public-address", options.public_address),
        std::pair("--health-listen", options.health_listen),
        std::pair("--metrics-listen", options.metrics_listen)}) {
    if (!address.empty()) {
      RETURN_IF_ERROR(CheckAddress(flag, address));
    }
  }
  if (options.http_listen.starts_with("unix:"))
    return absl::InvalidArgumentError("--http-listen must be HOST:PORT");
  return absl::OkStatus();
}

// With tokens, what is not public needs a secret link, so any name may do.
std::vector<std::string> HostNames(const ServerOptions& options) {
  const std::string& listen = options.http_listen;
  if (!options.tokens.empty() && !IsLocal(listen) && options.http_hosts.empty())
    return {};
  std::vector<std::string> names = options.http_hosts;
  names.insert(names.end(),
               {"localhost", HostOf(listen), HostOf(options.public_address)});
  return names;
}

// A name in --http-hosts means that a proxy leads there.
bool IsWebExposed(const ServerOptions& options) {
  return !options.http_listen.empty() &&
         (!IsLocal(options.http_listen) || !options.http_hosts.empty());
}

void WarnIfExposed(const ServerOptions& options) {
  const bool is_web_local =
      options.http_listen.empty() || IsLocal(options.http_listen);
  if (IsLocal(options.listen) && is_web_local) return;
  if (options.tokens.empty()) {
    Log(Severity::kWarning, "no_tokens",
        {{"message",
          "listening beyond loopback without --tokens: whoever reaches the "
          "port can use this server and move every session"}});
  } else if (options.tls_cert.empty()) {
    Log(Severity::kWarning, "no_tls",
        {{"message",
          "listening beyond loopback without --tls-cert: tokens cross the "
          "network unencrypted"}});
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const ServerOptions& options) {
  RETURN_IF_ERROR(CheckAddresses(options));
  std::optional<TlsFiles> tls;
  if (!options.tls_cert.empty() || !options.tls_key.empty()) {
    ASSIGN_OR_RETURN(tls, ReadTlsFiles(options.tls_cert, options.tls_key));
  }
  auto server = absl::WrapUnique(new Server);
  ASSIGN_OR_RETURN(server->state_, ServerState::Start(options));
  RETURN_IF_ERROR(server->Listen(options, tls));
  return server;
}

absl::Status Server::Listen(const ServerOptions& options,
                            const std::optional<TlsFiles>& tls) {
  std::string metrics_address;
  if (!options.metrics_listen.empty()) {
    ASSIGN_OR_RETURN(const int port,
                     state_->metrics().Expose(options.metrics_listen));
    metrics_address = WithPort(options.metrics_listen, port);
  }
  ASSIGN_OR_RETURN(main_, GrpcListener::Start(options.listen, tls,
                                              options.limits, &state_->gate()));
  if (!options.health_listen.empty()) {
    ASSIGN_OR_RETURN(health_,
                     GrpcListener::Start(options.health_listen, std::nullopt,
                                         options.limits, /*gate=*/nullptr));
  }
  if (!options.http_listen.empty()) {
    const SiteOptions site = {
        .has_tokens = !options.tokens.empty(),
        .has_strangers = options.tokens.empty() && options.organizers.empty() &&
                         IsLocal(options.listen) && IsWebExposed(options),
        .api_address =
            options.public_address.empty() ? address() : options.public_address,
        .host_names = HostNames(options)};
    ASSIGN_OR_RETURN(web_, HttpListener::Start(options.http_listen, tls,
                                               options.max_http_connections,
                                               MakeSite(state_->gate(), site)));
    web_address_ = absl::StrCat(tls.has_value() ? "https://" : "http://",
                                WithPort(options.http_listen, web_->port()));
  }
  WarnIfExposed(options);
  Log(Severity::kInfo, "started",
      {{"version", SNAKEPIT_VERSION},
       {"listen", address()},
       {"web", web_address_},
       {"health_listen", health_ == nullptr ? "" : health_->address()},
       {"metrics_listen", metrics_address},
       {"threads", static_cast<uint64_t>(options.threads)},
       {"max_memory_mib", options.limits.max_memory_mib},
       {"sessions", state_->session_count()}});
  return absl::OkStatus();
}

void Server::ReloadTokens() {
  if (const absl::Status status = state_->LoadTokens(); !status.ok())
    Log(Severity::kError, "tokens_kept", {{"message", status.message()}});
  // Not refused, since removing an organizer's token must work at once.
  if (const absl::Status status = state_->CheckOrganizers(); !status.ok())
    Log(Severity::kWarning, "no_organizer", {{"message", status.message()}});
}

void Server::BeginDraining() {
  main_->ReportNotServing();
  if (health_ != nullptr) health_->ReportNotServing();
  state_->gate().BeginDraining();
}

}  // namespace snakepit
