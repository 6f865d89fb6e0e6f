#include "client/cli/serving/http_server.h"

#include <fcntl.h>

// Before Asio, which in Boost 1.74 uses it without including it.
#include <utility>
// clang-format off
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
// clang-format on
#include <cstdint>
#include <optional>
#include <tuple>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/base/text.h"

namespace snakepit::cli {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

constexpr uint64_t kMaxBodyBytes = uint64_t{1} << 20;
// For a whole request to come, or a whole reply to go.
constexpr std::chrono::seconds kPatience(120);

// Its pending operations keep it alive.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(tcp::socket socket, const HttpHandler& handler)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        handler_(handler) {}

  void Read() {
    parser_.emplace().body_limit(kMaxBodyBytes);
    CloseIfSlow();
    http::async_read(socket_, buffer_, *parser_,
                     [self = shared_from_this()](error_code error, size_t) {
                       self->OnRequest(error);
                     });
  }

 private:
  void CloseIfSlow() {
    timer_.expires_after(kPatience);
    timer_.async_wait([weak = weak_from_this()](error_code error) {
      if (const auto self = weak.lock(); self != nullptr && !error)
        std::ignore = self->socket_.close(error);
    });
  }

  void OnRequest(error_code error) {
    if (error == http::error::end_of_stream) return;
    keeps_alive_ = !error && parser_->keep_alive();
    if (error == http::error::body_limit)
      return Send(replies_, {413, R"({"error":"a request may have 1 MiB"})"});
    if (error) return Send(replies_, {400, R"({"error":"this is not HTTP"})"});
    auto& message = parser_->get();
    const std::string target(message.target());
    const Respond respond = [weak = weak_from_this(), number = replies_,
                             executor =
                                 socket_.get_executor()](HttpReply reply) {
      asio::post(executor, [weak, number, reply = std::move(reply)] {
        if (const auto self = weak.lock()) self->Send(number, reply);
      });
    };
    DefaultReply fallback = handler_(
        {std::string(message.method_string()),
         target.substr(0, target.find('?')), std::move(message.body())},
        respond);
    timer_.expires_after(fallback.after);
    timer_.async_wait([self = shared_from_this(), number = replies_,
                       fallback = std::move(fallback)](error_code) {
      if (number != self->replies_) return;
      self->Send(number, fallback.reply);
      if (fallback.on_sent) fallback.on_sent();
    });
  }

  void Send(uint64_t number, const HttpReply& reply) {
    if (number != replies_) return;
    ++replies_;
    response_ = {};
    response_.result(reply.status);
    response_.set(http::field::content_type, "application/json");
    response_.keep_alive(keeps_alive_);
    response_.body() = reply.body;
    response_.prepare_payload();
    if (parser_->get().method() == http::verb::head) response_.body().clear();
    CloseIfSlow();
    http::async_write(socket_, response_,
                      [self = shared_from_this()](error_code error, size_t) {
                        if (!error && self->keeps_alive_) self->Read();
                      });
  }

  tcp::socket socket_;
  asio::steady_timer timer_;
  const HttpHandler& handler_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  bool keeps_alive_ = false;
  uint64_t replies_ = 0;  // Tells a late reply from one to the open request.
};

class BeastServer final : public HttpServer {
 public:
  // Asio throws if it cannot listen.
  BeastServer(const std::string& host, uint16_t port)
      : acceptor_(io_, tcp::resolver(io_)
                           .resolve(host, absl::StrCat(port))
                           .begin()
                           ->endpoint()) {}

  std::string address() const override {
    const tcp::endpoint local = acceptor_.local_endpoint();
    const std::string host = local.address().to_string();
    return absl::StrCat(local.address().is_v6() ? "[" + host + "]" : host, ":",
                        local.port());
  }

  void Run(HttpHandler handler, const std::stop_token& stop) override {
    handler_ = std::move(handler);
    const std::stop_callback on_stop(stop, [this] { io_.stop(); });
    Accept();
    io_.run();
  }

 private:
  void Accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      // With no file left to open, trying again at once would only spin.
      pause_.expires_after(std::chrono::milliseconds(error ? 100 : 0));
      pause_.async_wait([this](error_code) { Accept(); });
      if (error) return;
      // A bot's process must not keep a connection open.
      fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
      std::ignore = socket.set_option(tcp::no_delay(true), error);
      std::make_shared<HttpConnection>(std::move(socket), handler_)->Read();
    });
  }

  HttpHandler handler_;
  asio::io_context io_;
  tcp::acceptor acceptor_;
  asio::steady_timer pause_{io_};
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Listen(
    const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (colon == 0 || colon == std::string::npos ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) ||
      port > UINT16_MAX) {
    return absl::InvalidArgumentError(
        absl::StrCat("--listen is ", Quoted(address),
                     ", but must be HOST:PORT, as in 127.0.0.1:8000"));
  }
  const absl::string_view host = absl::StripSuffix(
      absl::StripPrefix(absl::string_view(address).substr(0, colon), "["), "]");
  try {
    return std::make_unique<BeastServer>(std::string(host), port);
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", Quoted(address), ": ", error.code().message()));
  }
}

}  // namespace snakepit::cli
