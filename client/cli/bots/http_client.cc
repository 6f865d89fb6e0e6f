#include "client/cli/bots/http_client.h"

#include <curl/curl.h>

#include "absl/strings/str_cat.h"

namespace snakepit::cli {
namespace {

constexpr size_t kLongestReply = size_t{1} << 20;

size_t Collect(char* data, size_t size, size_t count, void* target) {
  std::string& body = *static_cast<std::string*>(target);
  body.append(data, size * count);
  return body.size() <= kLongestReply ? size * count : 0;
}

}  // namespace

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
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  // A proxy cannot reach this machine's loopback. The user's own list wins.
  if (std::getenv("no_proxy") == nullptr &&
      std::getenv("NO_PROXY") == nullptr) {
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "localhost,127.0.0.1,::1");
  }
}

HttpClient::~HttpClient() {
  curl_easy_cleanup(handles_->curl);
  curl_slist_free_all(handles_->headers);
}

absl::StatusOr<std::string> HttpClient::Fetch(
    const std::string& url, const std::optional<std::string>& json,
    std::chrono::milliseconds timeout) {
  CURL* const curl = handles_->curl;
  std::string body;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, timeout.count());
  if (json.has_value()) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, json->c_str());
  } else {
    curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
  }
  const CURLcode code = curl_easy_perform(curl);
  if (code == CURLE_OPERATION_TIMEDOUT)
    return absl::DeadlineExceededError("no reply in time");
  if (code != CURLE_OK) return absl::UnavailableError(curl_easy_strerror(code));
  long status = 0;  // NOLINT(google-runtime-int): curl's type.
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  if (status != 200)
    return absl::UnknownError(absl::StrCat("HTTP status ", status));
  return body;
}

}  // namespace snakepit::cli
