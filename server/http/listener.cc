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
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
// clang-format on
#include <array>
#include <list>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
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

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Port& port, tcp::socket socket)
      : port_(port), socket_(std::move(socket)), timer_(port.io) {}

  void Start() {
    list_ = &port_.idle;
    place_ = list_->insert(list_->end(), shared_from_this());
    error_code ignored;
    const tcp::endpoint peer = socket_.remote_endpoint(ignored);
    peer_ = absl::StrCat(peer.address().to_string(), ":", peer.port());
    std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
    std::ignore = socket_.set_option(
        tcp::socket::send_buffer_size(kSendBufferBytes), ignored);
    if (!port_.tls.has_value()) return AwaitRequest();
    After(kRequestTime, [this] { Close(); });
    tls_.emplace(socket_, *port_.tls);
    tls_->async_handshake(asio::ssl::stream_base::server,
                          [next = Guard([this](size_t) { AwaitRequest(); })](
                              const error_code& error) { next(error, 0); });
  }

  void Close() {
    if (list_ == nullptr) return;
    const std::shared_ptr<Connection> self = std::move(*place_);
    std::exchange(list_, nullptr)->erase(place_);
    stream_.reset();
    timer_.cancel();
    error_code ignored;
    std::ignore = socket_.close(ignored);
  }

 private:
  using Handler = std::function<void(const error_code&, size_t)>;

  // Returns a handler that closes on an error, and does nothing once closed.
  Handler Guard(std::function<void(size_t)> next) {
    return [self = shared_from_this(), next = std::move(next)](
               const error_code& error, size_t bytes) {
      if (error) self->Close();
      if (self->list_ != nullptr) next(bytes);
    };
  }

  // Replaces whatever the timer was set for.
  void After(milliseconds time, std::function<void()> action) {
    timer_.expires_after(time);
    timer_.async_wait([self = shared_from_this(), alarm = ++alarms_,
                       action = std::move(action)](const error_code&) {
      if (self->list_ != nullptr && alarm == self->alarms_) action();
    });
  }

  void MoveTo(Connections& list) {
    list.splice(list.end(), *list_, place_);
    list_ = &list;
  }

  // One read is always under way, so that a client that leaves is noticed.
  void Read() {
    if (std::exchange(is_reading_, true)) return;
    Handler handler = Guard([this](size_t bytes) { OnRead(bytes); });
    if (tls_.has_value()) {
      tls_->async_read_some(asio::buffer(buffer_), std::move(handler));
    } else {
      socket_.async_read_some(asio::buffer(buffer_), std::move(handler));
    }
  }

  void OnRead(size_t bytes) {
    is_reading_ = false;
    if (!is_lingering_) input_.append(buffer_.data(), bytes);
    if (parser_.has_value()) Parse();
    if (input_.size() <= kMaxHeaderBytes) Read();
  }

  void Write(std::string text, std::function<void()> then) {
    output_ = std::move(text);
    WriteFrom(0, std::move(then));
  }

  void WriteFrom(size_t offset, std::function<void()> then) {
    if (offset == output_.size()) {
      std::string().swap(output_);
      return then();
    }
    After(kWriteTime, [this] { Close(); });
    Handler handler =
        Guard([this, offset, then = std::move(then)](size_t bytes) {
          WriteFrom(offset + bytes, then);
        });
    const asio::const_buffer rest = asio::buffer(output_) + offset;
    if (tls_.has_value()) {
      tls_->async_write_some(rest, std::move(handler));
    } else {
      socket_.async_write_some(rest, std::move(handler));
    }
  }

  void AwaitRequest() {
    MoveTo(port_.idle);
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    header_bytes_ = 0;
    is_head_ = false;
    After(kRequestTime, [this] {
      if (!parser_->got_some()) return Close();
      Refuse(408, "The request took too long to arrive.");
    });
    if (!input_.empty()) Parse();
    Read();
  }

  void Parse() {
    error_code error;
    const size_t taken = parser_->put(asio::buffer(input_), error);
    input_.erase(0, taken);
    // The parser's own limit counts only what it has yet to take.
    header_bytes_ += taken;
    if (error == http::error::header_limit || header_bytes_ > kMaxHeaderBytes)
      return Refuse(431, "The request's headers are too large.");
    if (error == http::error::need_more) return;
    if (error && error != http::error::body_limit)
      return Refuse(400, "This is not an HTTP request.");
    const http::request<http::empty_body>& request = parser_->get();
    is_head_ = request.method() == http::verb::head;
    if (!is_head_ && request.method() != http::verb::get)
      return Refuse(405, "These pages are read-only.");
    if (error || !parser_->is_done())
      return Refuse(413, "A request may have no body.");
    keeps_alive_ = request.keep_alive() && request.version() == 11;
    is_chunked_ = request.version() == 11;
    Respond(port_.handler(
        {.target = std::string(request.target()),
         .host = std::string(request[http::field::host]),
         .if_none_match = std::string(request[http::field::if_none_match]),
         .fetch_site = std::string(request["Sec-Fetch-Site"]),
         .peer = peer_}));
  }

  void Refuse(int status, const char* cause) {
    keeps_alive_ = false;
    Respond(
        {.status = status,
         .headers = {{"Content-Type", "text/plain"}, {"Allow", "GET, HEAD"}},
         .body = absl::StrCat(cause, "\n")});
  }

  std::string Head(int status, const std::string& framing) const {
    const auto reason = http::obsolete_reason(http::int_to_status(status));
    return absl::StrCat("HTTP/1.1 ", status, " ", std::string(reason), "\r\n",
                        headers_, framing,
                        keeps_alive_ ? "" : "Connection: close\r\n", "\r\n");
  }

  void Respond(HttpResponse response) {
    parser_.reset();
    ++alarms_;
    headers_.clear();
    for (const auto& [name, value] : response.headers)
      absl::StrAppend(&headers_, name, ": ", value, "\r\n");
    if (response.stream != nullptr) {
      MoveTo(port_.busy);
      stream_ = std::move(response.stream);
      has_sent_head_ = false;
      return AskForPiece();
    }
    const std::string length =
        response.status == 304
            ? ""
            : absl::StrCat("Content-Length: ", response.body.size(), "\r\n");
    Write(Head(response.status, length) + (is_head_ ? "" : response.body),
          [this] { EndResponse(); });
  }

  void AskForPiece() {
    stream_->Ask(
        [this, weak = weak_from_this(), &io = port_.io](HttpPiece piece) {
          asio::post(io, [this, weak, piece = std::move(piece)]() mutable {
            const std::shared_ptr<Connection> self = weak.lock();
            if (self == nullptr || list_ == nullptr) return;
            piece_ = std::move(piece);
            if (output_.empty()) AwaitPiece();
          });
        });
    AwaitPiece();
  }

  // Sends the piece if it has come, and meanwhile empty lines.
  void AwaitPiece() {
    if (!piece_.has_value()) {
      return After(kHeartbeat, [this] {
        Write(Framed({.text = "\n", .is_last = is_head_}),
              [this] { is_head_ ? EndResponse() : AwaitPiece(); });
      });
    }
    HttpPiece piece = *std::exchange(piece_, std::nullopt);
    piece.is_last |= is_head_;
    Write(Framed(piece), [this, is_last = piece.is_last, rest = piece.rest] {
      if (is_last) return EndResponse();
      After(rest, [this] { AskForPiece(); });
    });
  }

  std::string Framed(const HttpPiece& piece) {
    std::string bytes;
    if (!std::exchange(has_sent_head_, true))
      bytes = Head(piece.status,
                   is_chunked_ ? "Transfer-Encoding: chunked\r\n" : "");
    if (is_head_) return bytes;
    if (!is_chunked_) return bytes + piece.text;
    absl::StrAppend(&bytes, absl::Hex(piece.text.size()), "\r\n", piece.text,
                    "\r\n", piece.is_last ? "0\r\n\r\n" : "");
    return bytes;
  }

  void EndResponse() {
    // A stream that HEAD has cut short may still have a piece on its way.
    if (stream_ != nullptr && is_head_) keeps_alive_ = false;
    stream_.reset();
    if (keeps_alive_) return AwaitRequest();
    MoveTo(port_.idle);
    is_lingering_ = true;
    input_.clear();
    error_code ignored;
    std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
    After(kLingerTime, [this] { Close(); });
    Read();
  }

  Port& port_;
  tcp::socket socket_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
  std::string peer_;
  Connections* list_ = nullptr;  // Null once it is closed.
  Connections::iterator place_;
  asio::steady_timer timer_;
  uint64_t alarms_ = 0;  // Only the latest counts.

  std::array<char, 2048> buffer_ = {};
  std::string input_;
  bool is_reading_ = false;
  bool is_lingering_ = false;
  // Set while a request is awaited.
  std::optional<http::request_parser<http::empty_body>> parser_;
  size_t header_bytes_ = 0;

  bool is_head_ = false;
  bool keeps_alive_ = false;
  bool is_chunked_ = false;
  bool has_sent_head_ = false;
  std::string headers_;
  std::string output_;  // Empty unless it is being written.
  std::unique_ptr<HttpStream> stream_;
  std::optional<HttpPiece> piece_;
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
