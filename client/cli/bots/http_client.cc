#include "client/cli/bots/http_client.h"

#include <curl/curl.h>

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"

namespace snakepit::cli {
namespace {

constexpr size_t kLongestReply = size_t{1} << 20;

size_t Collect(char* data, size_t size, size_t count, void* target) {
  std::string& body = *static_cast<std::string*>(target);
  body.append(data, size * count);
  return body.size() <= kLongestReply ? size * count : 0;
}

// Returns the hosts that are reached directly: the user's, and this machine's
// loopback, which a proxy cannot reach.
std::string HostsWithoutProxy() {
  const char* given = std::getenv("no_proxy");
  if (given == nullptr) given = std::getenv("NO_PROXY");
  std::string hosts = given == nullptr ? "" : given;
  if (hosts == "*") return hosts;
  return "localhost,127.0.0.0/8,0.0.0.0,::1," + hosts;
}

std::string PartOf(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, 0) != CURLUE_OK) return "";
  const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
  return text;
}

}  // namespace

absl::StatusOr<std::string> JoinPath(const std::string& url,
                                     const std::string& segment) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parts(curl_url(),
                                                       curl_url_cleanup);
  const CURLUcode code =
      curl_url_set(parts.get(), CURLUPART_URL, url.c_str(), 0);
  if (code != CURLUE_OK) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(url), " is not a URL: ", curl_url_strerror(code)));
  }
  std::string path = PartOf(parts.get(), CURLUPART_PATH);
  path.erase(path.find_last_not_of('/') + 1);
  absl::StrAppend(&path, "/", segment);
  curl_url_set(parts.get(), CURLUPART_PATH, path.c_str(), 0);
  return PartOf(parts.get(), CURLUPART_URL);
}

struct HttpClient::Handles {
  CURL* curl = curl_easy_init();
  // An empty Expect stops curl from waiting for permission to send a large
  // board.
  curl_slist* headers = curl_slist_append(
      curl_slist_append(nullptr, "Content-Type: application/json"), "Expect:");
};

HttpClient::HttpClient() : handles_(std::make_unique<Handles>()) {
  CURL* const curl = handles_->curl;
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, handles_->headers);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Collect);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "snakepit");
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "gzip");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_NOPROXY, HostsWithoutProxy().c_str());
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
}

HttpClient::~HttpClient() {
  curl_easy_cleanup(handles_->curl);
  curl_slist_free_all(handles_->headers);
}

absl::StatusOr<std::string> HttpClient::Get(const std::string& url,
                                            std::chrono::milliseconds timeout) {
  curl_easy_setopt(handles_->curl, CURLOPT_HTTPGET, 1L);
  return Fetch(url, timeout);
}

absl::StatusOr<std::string> HttpClient::Post(
    const std::string& url, const std::string& json,
    std::chrono::milliseconds timeout) {
  curl_easy_setopt(handles_->curl, CURLOPT_POSTFIELDS, json.c_str());
  absl::StatusOr<std::string> body = Fetch(url, timeout);
  long status = 0;  // NOLINT(google-runtime-int): curl's type.
  curl_easy_getinfo(handles_->curl, CURLINFO_RESPONSE_CODE, &status);
  if (!body.ok() || status == 200) return body;
  return absl::UnknownError(absl::StrCat("HTTP status ", status));
}

absl::StatusOr<std::string> HttpClient::Fetch(
    const std::string& url, std::chrono::milliseconds timeout) {
  CURL* const curl = handles_->curl;
  std::string body;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, timeout.count());
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  CURLcode code = curl_easy_perform(curl);
  // curl overruns its limit this far only if we were suspended, which is no
  // fault of the server's.
  if (code == CURLE_OPERATION_TIMEDOUT &&
      std::chrono::steady_clock::now() > deadline + std::chrono::seconds(5)) {
    body.clear();
    code = curl_easy_perform(curl);
  }
  if (code == CURLE_OPERATION_TIMEDOUT) {
    return absl::DeadlineExceededError(
        absl::StrCat("no reply within ", timeout.count(), " ms"));
  }
  if (code == CURLE_WRITE_ERROR)
    return absl::UnknownError("the reply is over 1 MiB long");
  if (code != CURLE_OK) return absl::UnavailableError(curl_easy_strerror(code));
  return body;
}

}  // namespace snakepit::cli
