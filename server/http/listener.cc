#include "server/http/listener.h"

// Before Asio, which in Boost 1.74 uses it without including it.
#include <tuple>
#include <utility>
// clang-format off
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
// clang-format on
#include <cassert>
#include <list>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "server/base/errors.h"

namespace snakepit {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using std::chrono::milliseconds;
using std::chrono::seconds;

// Browsers send the cookies of every other site on the same host.
constexpr size_t kMaxHeaderBytes = size_t{16} << 10;
// What the kernel holds for a viewer who does not read.
constexpr int kSendBufferBytes = 128 << 10;
// For the TLS handshake and a whole request, or for the next one.
constexpr seconds kRequestTime(5);
// For the client to take any part of what is being written.
constexpr seconds kWriteTime(30);
constexpr seconds kHeartbeat(15);
// Closing on unread input would reset the connection, and lose the response.
constexpr seconds kLingerTime(2);
constexpr milliseconds kAcceptRetryTime(100);

class Connection;
using Connections = std::list<std::shared_ptr<Connection>>;

// What all connections share.
struct Port {
  HttpHandler handler;
  std::optional<asio::ssl::context> tls;
  asio::io_context io{1};
  // Each open connection is in one of these, which keeps it alive. Those that
  // are being served are busy. The idle one that has waited longest is first.
  Connections idle;
  Connections busy;
};

// A socket with or without TLS, as one stream for Beast, which fixes the names.
// NOLINTBEGIN(readability-identifier-naming)
struct Stream {
  using executor_type = tcp::socket::executor_type;

  tcp::socket socket;
  std::optional<asio::ssl::stream<tcp::socket&>> tls = {};
  // Beast's own limit on headers counts only those that it has yet to parse.
  size_t bytes_of_request = 0;

  executor_type get_executor() { return socket.get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    auto count = [this, handler = std::move(handler)](error_code error,
                                                      size_t bytes) mutable {
      bytes_of_request += bytes;
      if (bytes_of_request > kMaxHeaderBytes) error = http::error::header_limit;
      handler(error, bytes);
    };
    if (tls.has_value()) return tls->async_read_some(buffers, std::move(count));
    socket.async_read_some(buffers, std::move(count));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    if (tls.has_value())
      return tls->async_write_some(buffers, std::move(handler));
    socket.async_write_some(buffers, std::move(handler));
  }
};
// NOLINTEND(readability-identifier-naming)

// Answers requests in order. A streamed response is the connection's last, so
// that whatever the client sends meanwhile can be read to notice its leaving.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Port& port, tcp::socket socket)
      : port_(port), stream_{std::move(socket)}, timer_(port.io) {}

  void Start() {
    list_ = &port_.idle;
    place_ = list_->insert(list_->end(), shared_from_this());
    tcp::socket& socket = stream_.socket;
    error_code ignored;
    const tcp::endpoint peer = socket.remote_endpoint(ignored);
    peer_ = absl::StrCat(peer.address().to_string(), ":", peer.port());
    std::ignore = socket.set_option(tcp::no_delay(true), ignored);
    std::ignore = socket.set_option(
        tcp::socket::send_buffer_size(kSendBufferBytes), ignored);
    if (!port_.tls.has_value()) return AwaitRequest();
    After(kRequestTime, [this] { Close(); });
    stream_.tls.emplace(socket, *port_.tls)
        .async_handshake(asio::ssl::stream_base::server,
                         IfOpen([this](const error_code& error) {
                           error ? Close() : AwaitRequest();
                         }));
  }

  void Close() {
    if (list_ == nullptr) return;
    const std::shared_ptr<Connection> self = std::move(*place_);
    std::exchange(list_, nullptr)->erase(place_);
    body_.reset();
    timer_.cancel();
    error_code ignored;
    std::ignore = stream_.socket.close(ignored);
  }

 private:
  // What follows an operation. It keeps the connection alive until then.
  struct Next {
    std::shared_ptr<Connection> connection;
    std::function<void(const error_code&)> action;

    void operator()(const error_code& error, size_t /*bytes*/ = 0) const {
      if (connection->list_ != nullptr) action(error);
    }
  };

  Next IfOpen(std::function<void(const error_code&)> action) {
    return {shared_from_this(), std::move(action)};
  }

  // Replaces whatever the timer was set for.
  void After(milliseconds time, const std::function<void()>& action) {
    timer_.expires_after(time);
    timer_.async_wait(IfOpen([this, alarm = ++alarms_, action](auto&) {
      if (alarm == alarms_) action();
    }));
  }

  void MoveTo(Connections& list) {
    list.splice(list.end(), *list_, place_);
    list_ = &list;
  }

  void AwaitRequest() {
    MoveTo(port_.idle);
    parser_.emplace().header_limit(kMaxHeaderBytes);
    stream_.bytes_of_request = 0;
    After(kRequestTime, [this] {
      error_code ignored;
      std::ignore = stream_.socket.cancel(ignored);
      After(kLingerTime, [this] { Close(); });
    });
    http::async_read_header(stream_, input_, *parser_,
                            IfOpen([this](auto& error) { OnRequest(error); }));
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
      return Refuse(405, "These pages are read-only.");
    if (error || !parser_->is_done())
      return Refuse(413, "A request may have no body.");
    const size_t hosts = request.count(http::field::host);
    if (hosts > 1 || (hosts == 0 && request.version() >= 11))
      return Refuse(400, "A request must have exactly one Host.");
    Respond(
        port_.handler({.target = std::string(request.target()),
                       .host = std::string(request[http::field::host]),
                       .if_none_match = std::string(request["If-None-Match"]),
                       .fetch_site = std::string(request["Sec-Fetch-Site"]),
                       .peer = peer_}),
        request.keep_alive() && request.version() >= 11);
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
    body_ = std::move(response.stream);
    response_.keep_alive(keeps_alive && body_ == nullptr);
    if (!response_.keep_alive()) DiscardInput();
    if (body_ == nullptr) {
      if (response.status != 304)
        response_.content_length(response.body.size());
      return Write({response.status, std::move(response.body), true});
    }
    response_.chunked(parser_->get().version() >= 11);
    MoveTo(port_.busy);
    AskForPiece();
  }

  // Until the client leaves.
  void DiscardInput() {
    input_.clear();
    stream_.bytes_of_request = 0;
    stream_.async_read_some(input_.prepare(1024), IfOpen([this](auto& error) {
                              // One that has only closed its own side still
                              // gets a whole file.
                              if (!error) return DiscardInput();
                              if (body_ != nullptr || !is_writing_) Close();
                            }));
  }

  void AskForPiece() {
    body_->Ask([weak = weak_from_this(), &io = port_.io](HttpPiece piece) {
      asio::post(io, [weak, piece = std::move(piece)]() mutable {
        const std::shared_ptr<Connection> self = weak.lock();
        if (self == nullptr || self->body_ == nullptr) return;
        self->delivered_ = std::move(piece);
        if (!self->is_writing_) self->AwaitPiece();
      });
    });
    is_asking_ = true;
    AwaitPiece();
  }

  // Sends the piece if it has come, and meanwhile empty lines.
  void AwaitPiece() {
    if (!delivered_.has_value())
      return After(kHeartbeat, [this] { Write({.text = "\n"}); });
    is_asking_ = false;
    Write(*std::exchange(delivered_, std::nullopt));
  }

  void Write(HttpPiece piece) {
    assert(!is_writing_);
    is_writing_ = true;
    written_ = std::move(piece);
    if (!serializer_.has_value()) {
      response_.result(written_.status);
      serializer_.emplace(response_).split(is_head());
    }
    response_.body().data =
        written_.text.empty() ? nullptr : written_.text.data();
    response_.body().size = written_.text.size();
    response_.body().more = !written_.is_last;
    WriteSome();
  }

  void WriteSome() {
    After(kWriteTime, [this] { Close(); });
    http::async_write_some(
        stream_, *serializer_, IfOpen([this](auto& error) {
          if (error && error != http::error::need_buffer) return Close();
          const bool is_done = is_head() ? serializer_->is_header_done()
                                         : serializer_->is_done();
          if (!error && !is_done) return WriteSome();
          is_writing_ = false;
          const milliseconds rest = std::exchange(written_, {}).rest;
          if (is_done) return EndResponse();
          is_asking_ ? AwaitPiece() : After(rest, [this] { AskForPiece(); });
        }));
  }

  void EndResponse() {
    body_.reset();
    if (response_.keep_alive()) return AwaitRequest();
    MoveTo(port_.idle);
    error_code ignored;
    std::ignore = stream_.socket.shutdown(tcp::socket::shutdown_send, ignored);
    After(kLingerTime, [this] { Close(); });
  }

  Port& port_;
  Stream stream_;
  std::string peer_;
  Connections* list_ = nullptr;  // Null once it is closed.
  Connections::iterator place_;
  asio::steady_timer timer_;
  uint64_t alarms_ = 0;  // Only the latest counts.

  boost::beast::flat_buffer input_;
  std::optional<http::request_parser<http::empty_body>> parser_;

  http::response<http::buffer_body> response_;
  std::optional<http::response_serializer<http::buffer_body>> serializer_;
  std::unique_ptr<HttpStream> body_;  // Of a streamed response.
  bool is_asking_ = false;            // For a piece that is not yet written.
  std::optional<HttpPiece> delivered_;
  bool is_writing_ = false;
  HttpPiece written_;
};

class BeastListener final : public HttpListener {
 public:
  BeastListener(uint64_t max_connections, HttpHandler handler)
      : max_connections_(max_connections) {
    port_.handler = std::move(handler);
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): cancelling a timer cannot fail.
  ~BeastListener() override {
    port_.io.stop();
    if (thread_.joinable()) thread_.join();
    for (Connections* list : {&port_.idle, &port_.busy}) {
      while (!list->empty()) list->front()->Close();
    }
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
      if (error) {
        // With no file left to open, trying again at once would spin.
        retry_.expires_after(kAcceptRetryTime);
        return retry_.async_wait([this](const error_code&) { Accept(); });
      }
      if (IsFull() && !port_.idle.empty()) port_.idle.front()->Close();
      if (!IsFull())
        std::make_shared<Connection>(port_, std::move(socket))->Start();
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

absl::StatusOr<std::unique_ptr<HttpListener>> HttpListener::Start(
    const std::string& address, const std::optional<TlsFiles>& tls,
    uint64_t max_connections, HttpHandler handler) {
  auto listener =
      std::make_unique<BeastListener>(max_connections, std::move(handler));
  try {
    listener->Listen(address, tls);
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", Quote(address), ": ", error.code().message()));
  }
  return listener;
}

}  // namespace snakepit
