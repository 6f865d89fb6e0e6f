#include "server/http/listener.h"

// clang-format off
#include "server/http/connection.h"
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
// clang-format on
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "server/base/errors.h"

namespace snakepit {
namespace net {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

// Browsers send the cookies of every other site on the same host.
constexpr size_t kMaxHeaderBytes = size_t{16} << 10;
// What the kernel holds for a viewer who does not read.
constexpr int kSendBufferBytes = 128 << 10;
// For the TLS handshake and a whole request, or for the next one.
constexpr seconds kRequestTime(5);
constexpr milliseconds kAcceptRetryTime(100);

PostToListener PosterOf(asio::io_context& io) {
  return [work = asio::make_work_guard(io)](std::chrono::nanoseconds delay,
                                            std::function<void()> action) {
    if (delay.count() == 0)
      return asio::post(work.get_executor(), std::move(action));
    const auto timer =
        std::make_shared<asio::steady_timer>(work.get_executor(), delay);
    timer->async_wait(
        [timer, action = std::move(action)](const error_code&) { action(); });
  };
}

// Answers requests in order, until one asks for a WebSocket.
class HttpConnection final : public Connection {
 public:
  using Connection::Connection;

  void Start() {
    MoveTo(port_.idle);
    tcp::socket& socket = stream_->socket;
    error_code ignored;
    const tcp::endpoint peer = socket.remote_endpoint(ignored);
    peer_ = absl::StrCat(peer.address().to_string(), ":", peer.port());
    std::ignore = socket.set_option(tcp::no_delay(true), ignored);
    std::ignore = socket.set_option(
        tcp::socket::send_buffer_size(kSendBufferBytes), ignored);
    if (!port_.tls.has_value()) return AwaitRequest();
    After(kRequestTime, [this] { Close(); });
    stream_->tls.emplace(socket, *port_.tls)
        .async_handshake(asio::ssl::stream_base::server,
                         IfOpen([this](auto& error, size_t) {
                           error ? Close() : AwaitRequest();
                         }));
  }

 private:
  void AwaitRequest() {
    MoveTo(port_.idle);
    parser_.emplace().header_limit(kMaxHeaderBytes);
    stream_->bytes_allowed = kMaxHeaderBytes;
    After(kRequestTime, [this] {
      error_code ignored;
      std::ignore = stream_->socket.cancel(ignored);
      After(kLingerTime, [this] { Close(); });
    });
    http::async_read_header(
        *stream_, input_, *parser_,
        IfOpen([this](auto& error, size_t) { OnRequest(error); }));
  }

  void OnRequest(const error_code& error) {
    const http::request<http::empty_body>& request = parser_->get();
    if (error == http::error::header_limit)
      return Refuse(431, "The request's headers are too large.");
    if (error && !parser_->got_some()) return Close();
    if (error == asio::error::operation_aborted)
      return Refuse(408, "The request took too long to arrive.");
    if (error && error != http::error::body_limit)
      return Refuse(400, "This is not an HTTP request.");
    if (request.method() != http::verb::get && !is_head())
      return Refuse(405,
                    "Only GET and HEAD are served. Calls use a WebSocket.");
    if (error || !parser_->is_done())
      return Refuse(413, "A request may have no body.");
    const size_t hosts = request.count(http::field::host);
    if (hosts > 1 || (hosts == 0 && request.version() >= 11))
      return Refuse(400, "A request must have exactly one Host.");
    HttpResponse response = port_.handler(
        {.target = std::string(request.target()),
         .host = std::string(request[http::field::host]),
         .if_none_match = std::string(request[http::field::if_none_match]),
         .authorization = std::string(request[http::field::authorization]),
         .fetch_site = std::string(request["Sec-Fetch-Site"]),
         .origin = std::string(request[http::field::origin]),
         .peer = peer_,
         .wants_socket = boost::beast::websocket::is_upgrade(request),
         .post = PosterOf(port_.io)});
    if (response.socket_user != nullptr) {
      OpenWebSocket(port_, std::move(stream_), request, response.socket_user);
      return Close();
    }
    const bool keeps_alive = request.keep_alive() && request.version() >= 11;
    if (!response.later) return Respond(std::move(response), keeps_alive);
    MoveTo(port_.busy);
    After(kWriteTime, [this] { Close(); });
    response.later(
        [this, weak = weak_from_this(), keeps_alive](HttpResponse ready) {
          if (!weak.expired() && is_open())
            Respond(std::move(ready), keeps_alive);
        });
  }

  bool is_head() const { return parser_->get().method() == http::verb::head; }

  void Refuse(int status, const char* cause) {
    Respond(
        {.status = status,
         .headers = {{"Content-Type", "text/plain"}, {"Allow", "GET, HEAD"}},
         .body = absl::StrCat(cause, "\n")},
        /*keeps_alive=*/false);
  }

  void Respond(HttpResponse response, bool keeps_alive) {
    serializer_.reset();
    response_ = {};
    for (const auto& [name, value] : response.headers)
      response_.set(name, value);
    response_.set(http::field::date,
                  absl::FormatTime("%a, %d %b %Y %H:%M:%S GMT", absl::Now(),
                                   absl::UTCTimeZone()));
    response_.result(response.status);
    response_.keep_alive(keeps_alive);
    if (response.status != 304) response_.content_length(response.body.size());
    if (!is_head()) response_.body() = std::move(response.body);
    serializer_.emplace(response_);
    if (!keeps_alive) DiscardInput();
    WriteSome();
  }

  // Until the client leaves. One that has only closed its own side still gets
  // the whole response.
  void DiscardInput() {
    input_.clear();
    stream_->bytes_allowed = SIZE_MAX;
    stream_->async_read_some(input_.prepare(1024),
                             IfOpen([this](auto& error, size_t) {
                               if (!error) return DiscardInput();
                               if (serializer_->is_done()) Close();
                             }));
  }

  void WriteSome() {
    After(kWriteTime, [this] { Close(); });
    http::async_write_some(
        *stream_, *serializer_, IfOpen([this](auto& error, size_t) {
          if (error) return Close();
          serializer_->is_done() ? EndResponse() : WriteSome();
        }));
  }

  void EndResponse() {
    if (response_.keep_alive()) return AwaitRequest();
    MoveTo(port_.idle);
    error_code ignored;
    std::ignore = stream_->socket.shutdown(tcp::socket::shutdown_send, ignored);
    After(kLingerTime, [this] { Close(); });
  }

  std::string peer_;
  boost::beast::flat_buffer input_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  http::response<http::string_body> response_;
  std::optional<http::response_serializer<http::string_body>> serializer_;
};

class BeastListener final : public HttpListener {
 public:
  BeastListener(uint64_t max_connections, HttpHandler handler)
      : max_connections_(max_connections) {
    port_.handler = std::move(handler);
  }

  // The thread ends when the calls of those connections have.
  // NOLINTNEXTLINE(bugprone-exception-escape): closing cannot fail.
  ~BeastListener() override {
    if (!thread_.joinable()) return;
    asio::post(port_.io, [this] {
      acceptor_.close();
      for (Connections* list : {&port_.idle, &port_.busy}) {
        while (!list->empty()) list->front()->Close();
      }
    });
    thread_.join();
  }

  // Asio reports errors by throwing.
  void Listen(const std::string& address, const std::optional<TlsFiles>& tls) {
    if (tls.has_value()) {
      asio::ssl::context& context =
          port_.tls.emplace(asio::ssl::context::tls_server);
      context.set_options(asio::ssl::context::no_tlsv1 |
                          asio::ssl::context::no_tlsv1_1);
      context.use_certificate_chain(asio::buffer(tls->certificates));
      context.use_private_key(asio::buffer(tls->key), asio::ssl::context::pem);
    }
    const size_t colon = address.rfind(':');
    const std::string host(absl::StripSuffix(
        absl::StripPrefix(absl::string_view(address).substr(0, colon), "["),
        "]"));
    const auto found =
        tcp::resolver(port_.io).resolve(host, address.substr(colon + 1));
    acceptor_ = tcp::acceptor(port_.io, found.begin()->endpoint());
    port_number_ = acceptor_.local_endpoint().port();
    Accept();
    thread_ = std::thread([this] { port_.io.run(); });
  }

  int port() const override { return port_number_; }

 private:
  void Accept() {
    acceptor_.async_accept([this](const error_code& error, tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) {
        // With no file left to open, trying again at once would spin.
        retry_.expires_after(kAcceptRetryTime);
        return retry_.async_wait([this](const error_code&) { Accept(); });
      }
      if (IsFull() && !port_.idle.empty()) port_.idle.front()->Close();
      if (!IsFull()) {
        std::make_shared<HttpConnection>(
            port_, std::make_unique<Stream>(std::move(socket)))
            ->Start();
      }
      Accept();
    });
  }

  bool IsFull() const {
    return port_.idle.size() + port_.busy.size() >= max_connections_;
  }

  const uint64_t max_connections_;
  Port port_;
  tcp::acceptor acceptor_{port_.io};
  asio::steady_timer retry_{port_.io};
  int port_number_ = 0;
  std::thread thread_;
};

}  // namespace
}  // namespace net

absl::StatusOr<std::unique_ptr<HttpListener>> HttpListener::Start(
    const std::string& address, const std::optional<TlsFiles>& tls,
    uint64_t max_connections, HttpHandler handler) {
  auto listener =
      std::make_unique<net::BeastListener>(max_connections, std::move(handler));
  try {
    listener->Listen(address, tls);
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", Quote(address), ": ", error.code().message()));
  }
  return listener;
}

}  // namespace snakepit
