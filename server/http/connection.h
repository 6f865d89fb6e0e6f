// What the listener's connections share, before and after they have become
// WebSockets. All of it runs on the listener's thread.

#ifndef SNAKEPIT_SERVER_HTTP_CONNECTION_H_
#define SNAKEPIT_SERVER_HTTP_CONNECTION_H_

// Before Asio, which in Boost 1.74 uses it without including it.
#include <tuple>
#include <utility>
// clang-format off
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http.hpp>
// clang-format on
#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "server/http/listener.h"

namespace snakepit::net {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

// For the client to take any part of what is being written.
inline constexpr std::chrono::seconds kWriteTime(30);
// Closing on unread input would reset the connection, and lose the response.
inline constexpr std::chrono::seconds kLingerTime(2);

class Connection;
using Connections = std::list<std::shared_ptr<Connection>>;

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

  explicit Stream(tcp::socket accepted) : socket(std::move(accepted)) {}

  executor_type get_executor() { return socket.get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    auto count = [this, handler = std::forward<Handler>(handler)](
                     error_code error, size_t bytes) mutable {
      if (bytes > bytes_allowed) error = http::error::header_limit;
      bytes_allowed -= std::min(bytes, bytes_allowed);
      handler(error, bytes);
    };
    if (tls.has_value()) return tls->async_read_some(buffers, std::move(count));
    socket.async_read_some(buffers, std::move(count));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (tls.has_value())
      return tls->async_write_some(buffers, std::forward<Handler>(handler));
    socket.async_write_some(buffers, std::forward<Handler>(handler));
  }

  tcp::socket socket;
  std::optional<asio::ssl::stream<tcp::socket&>> tls;
  // Beast's own limit on headers counts only those that it has yet to parse.
  size_t bytes_allowed = 0;
};
// NOLINTEND(readability-identifier-naming)

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Port& port, std::unique_ptr<Stream> stream)
      : port_(port), stream_(std::move(stream)), timer_(port.io) {}
  virtual ~Connection() = default;

  void Close() {
    if (!is_open()) return;
    const std::shared_ptr<Connection> self = std::move(*place_);
    std::exchange(list_, nullptr)->erase(place_);
    timer_.cancel();
    error_code ignored;
    if (stream_ != nullptr) std::ignore = stream_->socket.close(ignored);
    OnClosed();
  }

 protected:
  // What follows an operation. It keeps the connection alive until then.
  struct Next {
    std::shared_ptr<Connection> connection;
    std::function<void(const error_code&, size_t bytes)> action;

    void operator()(const error_code& error, size_t bytes = 0) const {
      if (connection->is_open()) action(error, bytes);
    }
  };

  bool is_open() const { return list_ != nullptr; }

  Next IfOpen(std::function<void(const error_code&, size_t)> action) {
    return {shared_from_this(), std::move(action)};
  }

  // Replaces whatever the timer was set for.
  void After(std::chrono::milliseconds time,
             const std::function<void()>& action) {
    timer_.expires_after(time);
    timer_.async_wait(IfOpen([this, alarm = ++alarms_, action](auto&, size_t) {
      if (alarm == alarms_) action();
    }));
  }

  // The first call opens it.
  void MoveTo(Connections& list) {
    if (is_open()) {
      list.splice(list.end(), *list_, place_);
    } else {
      place_ = list.insert(list.end(), shared_from_this());
    }
    list_ = &list;
  }

  Port& port_;
  std::unique_ptr<Stream> stream_;  // Null once it has been handed on.

 private:
  virtual void OnClosed() {}

  Connections* list_ = nullptr;
  Connections::iterator place_;
  asio::steady_timer timer_;
  uint64_t alarms_ = 0;  // Only the latest counts.
};

// Answers `request`, which has asked for a WebSocket on `stream`.
void OpenWebSocket(Port& port, std::unique_ptr<Stream> stream,
                   const http::request<http::empty_body>& request,
                   std::shared_ptr<SocketUser> user);

}  // namespace snakepit::net

#endif  // SNAKEPIT_SERVER_HTTP_CONNECTION_H_
