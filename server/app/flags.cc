#include "server/app/flags.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "server/runtime/machine.h"

namespace snakepit {
namespace {

// --max-games is also SNAKEPIT_MAX_GAMES.
template <typename Value>
CLI::Option* AddSetting(CLI::App& app, const std::string& name, Value& value,
                        const std::string& help) {
  const std::string variable =
      absl::AsciiStrToUpper(absl::StrReplaceAll(name, {{"-", "_"}}));
  return app.add_option("--" + name, value, help)
      ->envname("SNAKEPIT_" + variable)
      ->capture_default_str();
}

void AddLimits(CLI::App& app, Limits& limits) {
  const auto add = [&](const std::string& name, uint64_t& value,
                       const std::string& help, int64_t max = 4'000'000'000) {
    AddSetting(app, name, value, help)
        ->check(CLI::Range(int64_t{1}, max).description(""))
        ->group("Limits");
  };
  add("max-sessions", limits.max_sessions, "Sessions held at once");
  add("max-calls", limits.max_calls, "Unary calls under way at once");
  add("max-streams", limits.max_streams, "Streaming calls open at once");
  add("max-trainings", limits.max_trainings, "Train calls open at once");
  add("max-memory-mib", limits.max_memory_mib,
      "Memory for all sessions and calls");
  add("token-share-percent", limits.token_share_percent,
      "One token's share of each of the five above", 100);
  add("session-idle-seconds", limits.session_idle_seconds,
      "Idle time that ends a session");
  add("max-request-memory-mib", limits.max_request_memory_mib,
      "Memory for one call or session");
  add("max-message-bytes", limits.max_message_bytes, "One client message");
  add("max-model-bytes", limits.max_model_bytes, "One model, sent or trained");
  add("max-games", limits.max_games, "Games in one run");
  add("max-games-at-once", limits.max_games_at_once,
      "Open games in one Play or VectorEnvironment call");
  add("max-compared-games", limits.max_compared_games,
      "Results in one Compare or Profile call");
  add("max-training-games", limits.max_training_games,
      "Games in one Train call");
  add("max-moves", limits.max_moves, "Recorded moves in one game");
  add("max-contests", limits.max_contests, "Contests held at once", 5'000);
  add("max-standings-rows", limits.max_standings_rows,
      "Ranked entries in one contest", 5'000);
  add("max-replay-mib", limits.max_replay_mib,
      "The moves that one contest keeps; the oldest are dropped");
}

void AddSettings(CLI::App& app, Flags& flags) {
  ServerOptions& server = flags.server;
  AddSetting(app, "listen", server.listen,
             "HOST:PORT (port 0 picks a free one) or unix:PATH");
  AddSetting(app, "threads", server.threads, "Worker threads")
      ->check(CLI::Range(1, 1024));
  AddSetting(app, "data-dir", server.data_dir,
             "A folder in which sessions and contests outlive the server");
  AddSetting(app, "tokens", server.tokens,
             "A file of bearer tokens, TOKEN or NAME TOKEN on each line");
  AddSetting(
      app, "organizers", server.organizers,
      "NAME,... of the tokens that may hold contests and take backups; without "
      "tokens, \"anyone\"")
      ->delimiter(',');
  AddSetting(app, "tls-cert", server.tls_cert, "A PEM certificate chain");
  AddSetting(app, "tls-key", server.tls_key, "Its PEM private key");
  AddSetting(app, "http-listen", server.http_listen,
             "HOST:PORT for the web pages and WebSockets, with the same TLS");
  AddSetting(app, "http-hosts", server.http_hosts,
             "NAME,... by which browsers may reach the pages")
      ->delimiter(',');
  AddSetting(app, "public-address", server.public_address,
             "HOST:PORT at which others reach --listen, for the pages to show");
  AddSetting(app, "max-http-connections", server.max_http_connections,
             "Connections to --http-listen at once")
      ->check(CLI::Range(int64_t{1}, int64_t{1'000'000}).description(""))
      ->group("Limits");
  AddSetting(app, "health-listen", server.health_listen,
             "HOST:PORT for gRPC health checks without TLS");
  AddSetting(app, "metrics-listen", server.metrics_listen,
             "HOST:PORT for Prometheus metrics over HTTP");
  AddSetting(app, "drain-seconds", flags.drain_seconds,
             "How long open calls may go on after SIGTERM")
      ->check(CLI::Range(int64_t{0}, int64_t{86'400}).description(""));
  app.add_option(
      "--restore", flags.backup_to_restore,
      "Put this backup into --data-dir and exit, for `snakepit restore`");
  app.add_flag("--private", flags.is_private,
               "Listen on a new Unix socket for this user alone, and stop when "
               "standard input closes");
}

// CLI11 2.4 passes over a variable whose value fails its check.
void RefuseBadVariables(CLI::App& app) {
  for (CLI::Option* const option : app.get_options()) {
    const char* const value = std::getenv(option->get_envname().c_str());
    if (option->count() > 0 || value == nullptr || *value == '\0') continue;
    option->add_result(value)->run_callback();
  }
}

}  // namespace

std::variant<Flags, int> ParseFlags(int argc, char** argv) {
  Flags flags;
  flags.server.threads = UsableCpus();
  // The other half is for messages, buffers and the error of our estimates.
  flags.server.limits.max_memory_mib = UsableMemoryBytes() / kMebibyte / 2;
  const std::vector<std::string> levels = {"debug", "info", "warning", "error"};
  std::string level = "info";

  CLI::App app("Hosts Snake sessions and evaluates bots, over gRPC.",
               "snakepit-server");
  app.set_version_flag("--version", SNAKEPIT_VERSION);
  AddSettings(app, flags);
  AddSetting(app, "log-level", level, "The least that is logged")
      ->transform(CLI::IsMember(levels, CLI::ignore_case));
  AddLimits(app, flags.server.limits);
  try {
    app.parse(argc, argv);
    RefuseBadVariables(app);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitBadUsage;
  }
  flags.log_level =
      static_cast<Severity>(std::ranges::find(levels, level) - levels.begin());
  return flags;
}

}  // namespace snakepit
