#include "client/cli/flags/server_flags.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "client/cli/base/text.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"

namespace snakepit::cli {
namespace {

// Several times a system's whole list of authorities.
constexpr size_t kMaxAccessFileBytes = size_t{4} << 20;

// The file may be a line of the server's own, with a name and comments.
absl::StatusOr<std::string> ReadTokenFile(const std::string& path) {
  ASSIGN_OR_RETURN(auto text, client::ReadTextFile(path, kMaxAccessFileBytes));
  std::vector<std::string> tokens;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    const std::vector<std::string> fields = TokenLineFields(line);
    if (!fields.empty()) tokens.push_back(fields.back());
  }
  if (tokens.size() == 1) return tokens.front();
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(path), " holds ", tokens.size(), " tokens, but must hold one"));
}

// The Python package reads the same variable, and tests/data/cases holds values
// that both must judge alike. A bare number is seconds.
absl::StatusOr<std::chrono::milliseconds> ParseResumeTimeout(
    const std::string& value) {
  // As good as for ever, and no clock overflows with it.
  constexpr absl::Duration kLongest = absl::Hours(1'000'000);
  std::string text = absl::AsciiStrToLower(absl::StripAsciiWhitespace(value));
  if (text.find_first_not_of("0123456789.") == std::string::npos) text += "s";
  absl::Duration time;
  if (text.find_first_of("+-i") == std::string::npos &&
      absl::ParseDuration(text, &time))
    return absl::ToChronoMilliseconds(std::min(time, kLongest));
  return absl::InvalidArgumentError(
      absl::StrCat("--resume-timeout is ", Quoted(value),
                   ", but must be a time, as in 30s, 1m30s or 0"));
}

}  // namespace

std::vector<std::string> TokenLineFields(absl::string_view line) {
  std::vector<std::string> fields;
  while (!line.empty() && line[0] != '#') {
    const bool opens_quote = line[0] == '"' || line[0] == '\'';
    const size_t closing = opens_quote ? line.find(line[0], 1) : line.npos;
    const bool is_quoted = closing != line.npos;
    const size_t end = is_quoted ? closing : line.find_first_of(" \t,;");
    const absl::string_view field =
        line.substr(0, end).substr(is_quoted ? 1 : 0);
    if (!field.empty()) fields.emplace_back(field);
    line = end == line.npos ? "" : line.substr(end + 1);
  }
  return fields;
}

void ServerFlags::AddTo(std::vector<Flag>& flags) {
  flags.insert(
      flags.end(),
      {{"--server", "HOST:PORT", "The server to use", &server_,
        "SNAKEPIT_SERVER"},
       {"--token-file", "FILE", "Your token for it (or set SNAKEPIT_TOKEN)",
        &token_file_, "SNAKEPIT_TOKEN_FILE"},
       {"--tls", "", "Reach it over TLS", &tls_, "SNAKEPIT_TLS"},
       {"--ca-file", "FILE", "Use TLS, and trust these PEM certificates",
        &ca_file_, "SNAKEPIT_CA_FILE"},
       {"--resume-timeout", "TIME",
        absl::StrCat("How long a run waits for a lost server (default ",
                     resume_timeout_.value_or("30s"), ", or 0)"),
        &resume_timeout_, "SNAKEPIT_RESUME_TIMEOUT"}});
}

absl::StatusOr<std::string> ServerFlags::ReadToken() const {
  if (token_file_.has_value()) return ReadTokenFile(*token_file_);
  // Not a flag, since other users can see a command line.
  const char* const token = std::getenv("SNAKEPIT_TOKEN");
  return std::string(absl::StripAsciiWhitespace(token == nullptr ? "" : token));
}

absl::StatusOr<client::Client> ServerFlags::Connect(uint32_t threads) const {
  if (!names_a_server())
    return client::Client::Connect({.server_threads = threads});
  ASSIGN_OR_RETURN(auto token, ReadToken());
  client::ConnectOptions options = {
      .address = *server_, .token = token, .tls = tls_};
  if (ca_file_.has_value()) {
    ASSIGN_OR_RETURN(auto text,
                     client::ReadTextFile(*ca_file_, kMaxAccessFileBytes));
    if (!absl::StrContains(text, "-----BEGIN CERTIFICATE-----")) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(*ca_file_), " holds no PEM certificate"));
    }
    options.ca_certificates = text;
  }
  if (resume_timeout_.has_value()) {
    ASSIGN_OR_RETURN(options.resume_timeout,
                     ParseResumeTimeout(*resume_timeout_));
  }
  options.on_server_lost = [](const absl::Status& status) {
    std::cerr << "snakepit: " << Printable(status.message())
              << "; waiting to resume the run\n";
  };
  return client::Client::Connect(options);
}

}  // namespace snakepit::cli
