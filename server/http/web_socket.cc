// OpenWebSocket, which connection.h declares.

#include "server/http/connection.h"
// clang-format off
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <boost/beast/websocket.hpp>
// clang-format on
#include <array>
#include <cstdint>
#include <deque>
#include <string>

namespace snakepit::net {

namespace websocket = boost::beast::websocket;

// How Beast closes a stream of ours. It finds them by their names.
// NOLINTBEGIN(readability-identifier-naming)
template <typename Handler>
void async_teardown(boost::beast::role_type role, Stream& stream,
                    Handler&& handler) {
  websocket::async_teardown(role, stream.socket,
                            std::forward<Handler>(handler));
}
void beast_close_socket(Stream& stream) {
  boost::beast::close_socket(stream.socket);
}
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr std::chrono::seconds kFirstMessageTime(30);
constexpr std::chrono::seconds kHeartbeat(15);
// A client whose machine does not confirm a heartbeat in this time is gone.
constexpr unsigned kConfirmMilliseconds = 45'000;
// Each must be taken within kWriteTime.
constexpr size_t kFrameBytes = size_t{64} << 10;

class SocketConnection final : public Connection, public WebSocket {
 public:
  SocketConnection(Port& port, std::unique_ptr<Stream> stream,
                   std::shared_ptr<SocketUser> user)
      : Connection(port, std::move(stream)), user_(std::move(user)) {}

  void Start(const http::request<http::empty_body>& request) {
    MoveTo(port_.idle);
    After(kFirstMessageTime, [this] { Close(); });
    setsockopt(stream_->socket.native_handle(), IPPROTO_TCP, TCP_USER_TIMEOUT,
               &kConfirmMilliseconds, sizeof(kConfirmMilliseconds));
    // The user counts what it keeps.
    stream_->bytes_allowed = SIZE_MAX;
    socket_.read_message_max(0);
    socket_.auto_fragment(false);
    socket_.async_accept(request, IfOpen([this](auto& error, size_t) {
                           error ? Close() : user_->OnOpen(*this);
                         }));
  }

  void Read() override {
    socket_.async_read_some(
        asio::buffer(input_), IfOpen([this](auto& error, size_t bytes) {
          if (user_ == nullptr) return;
          if (error) return Close();
          const bool is_whole = socket_.is_message_done();
          if (is_whole && !std::exchange(has_heard_, true)) {
            MoveTo(port_.busy);
            if (output_.empty()) AwaitOutput();
          }
          user_->OnPiece({input_.data(), bytes}, is_whole);
        }));
  }

  void Write(std::string message, std::chrono::milliseconds rest) override {
    Queue({std::move(message), rest, [this] { user_->OnWritten(); }});
  }

  void End(std::string message) override {
    Queue({std::move(message), {}, [this] { SayGoodbye(); }});
  }

 private:
  struct Outgoing {
    std::string text;
    std::chrono::milliseconds rest;
    std::function<void()> then;
  };

  void Queue(Outgoing message) {
    output_.push_back(std::move(message));
    if (output_.size() == 1) WriteFrom(0);
  }

  void WriteFrom(size_t start) {
    const std::string& text = output_.front().text;
    const size_t end = std::min(start + kFrameBytes, text.size());
    After(kWriteTime, [this] { Close(); });
    socket_.async_write_some(end == text.size(),
                             asio::buffer(text.data() + start, end - start),
                             IfOpen([this, end](auto& error, size_t) {
                               if (error) return Close();
                               const Outgoing& sent = output_.front();
                               if (end < sent.text.size())
                                 return WriteFrom(end);
                               if (sent.rest.count() == 0) return EndMessage();
                               After(sent.rest, [this] { EndMessage(); });
                             }));
  }

  void EndMessage() {
    const std::function<void()> then = std::move(output_.front().then);
    output_.pop_front();
    output_.empty() ? AwaitOutput() : WriteFrom(0);
    then();
  }

  void AwaitOutput() {
    After(kHeartbeat, [this] { Queue({"{}", {}, [] {}}); });
  }

  void SayGoodbye() {
    OnClosed();
    MoveTo(port_.idle);
    After(kLingerTime, [this] { Close(); });
    socket_.async_close(websocket::close_code::normal,
                        IfOpen([this](auto&, size_t) { Close(); }));
  }

  void OnClosed() override {
    if (user_ != nullptr) std::exchange(user_, nullptr)->OnClosed();
  }

  websocket::stream<Stream&, /*deflateSupported=*/false> socket_{*stream_};
  std::shared_ptr<SocketUser> user_;  // Null once it has heard of the end.
  std::array<char, size_t{8} << 10> input_ = {};
  bool has_heard_ = false;
  std::deque<Outgoing> output_;  // The first is being written.
};

}  // namespace

void OpenWebSocket(Port& port, std::unique_ptr<Stream> stream,
                   const http::request<http::empty_body>& request,
                   std::shared_ptr<SocketUser> user) {
  std::make_shared<SocketConnection>(port, std::move(stream), std::move(user))
      ->Start(request);
}

}  // namespace snakepit::net
