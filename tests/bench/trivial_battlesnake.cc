// A Battlesnake that takes next to no time, so that battle_speed.py measures
// the engines. It prints its URL, and serves until its standard input closes.
//
// It makes a move that is safe at once: toward the nearest food if its argument
// is "hungry", and else any.

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

struct Cell {
  int x;
  int y;

  friend bool operator==(const Cell&, const Cell&) = default;
};

// Reads the number after the next `key`, and drops the text up to there.
int TakeNumber(std::string_view& text, std::string_view key) {
  const size_t at = text.find(key);
  if (at == std::string_view::npos) return 0;
  text.remove_prefix(at + key.size());
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// Reads the cells of every list called `key`. Both engines write JSON with no
// spaces, and a parser would take longer than either of them.
std::vector<Cell> CellsOf(std::string_view text, std::string_view key) {
  std::vector<Cell> cells;
  for (size_t at = 0; (at = text.find(key, at)) != std::string_view::npos;
       ++at) {
    std::string_view list = text.substr(at, text.find(']', at) - at);
    while (list.find(R"("x":)") != std::string_view::npos)
      cells.push_back(
          {TakeNumber(list, R"("x":)"), TakeNumber(list, R"("y":)")});
  }
  return cells;
}

std::string ChooseMove(std::string_view state, bool is_hungry,
                       std::minstd_rand& random) {
  std::string_view board = state;
  const int height = TakeNumber(board, R"("height":)");
  const int width = TakeNumber(board, R"("width":)");
  constexpr std::array kWords = {"up", "right", "down", "left"};
  constexpr std::array<Cell, 4> kSteps = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  const std::vector<Cell> bodies = CellsOf(state, R"("body":[)");
  const std::vector<Cell> food = CellsOf(state, R"("food":[)");
  const Cell head =
      CellsOf(state.substr(state.find(R"("you":)")), R"("body":[)").front();
  std::array<int, 4> costs = {};
  for (size_t i = 0; i < kSteps.size(); ++i) {
    const Cell next = {head.x + kSteps[i].x, head.y + kSteps[i].y};
    int distance = width + height;
    for (const Cell cell : food) {
      distance = std::min(
          distance, std::abs(cell.x - next.x) + std::abs(cell.y - next.y));
    }
    const bool is_safe = std::min(next.x, next.y) >= 0 && next.x < width &&
                         next.y < height &&
                         std::ranges::count(bodies, next) == 0;
    costs[i] = (is_safe ? 0 : 10'000) + (is_hungry ? 100 * distance : 0) +
               static_cast<int>(random() % 100);
  }
  return kWords[std::ranges::min_element(costs) - costs.begin()];
}

void Serve(int connection, bool is_hungry) {
  std::minstd_rand random(std::random_device{}());
  std::string request;
  std::array<char, 8192> buffer;
  for (ssize_t count = 0;
       (count = read(connection, buffer.data(), buffer.size())) > 0;) {
    request.append(buffer.data(), count);
    const size_t head_end = request.find("\r\n\r\n");
    if (head_end == std::string::npos) continue;
    std::string_view head(request.data(), head_end);
    if (request.size() < head_end + 4 + TakeNumber(head, "Content-Length: "))
      continue;
    const std::string body =
        request.starts_with("POST /move")
            ? R"({"move":")" + ChooseMove(request, is_hungry, random) + "\"}"
            : R"({"apiversion":"1"})";
    const std::string reply =
        "HTTP/1.1 200 OK\r\nContent-Length: " + std::to_string(body.size()) +
        "\r\n\r\n" + body;
    send(connection, reply.data(), reply.size(), MSG_NOSIGNAL);
    request.clear();
  }
  close(connection);
}

}  // namespace

int main(int argc, char** argv) {
  const bool is_hungry = argc > 1 && std::string_view(argv[1]) == "hungry";
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  const int on = 1;
  setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof(address);
  auto* const any = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener, any, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, any, &size) != 0) {
    std::perror("cannot listen");
    return 1;
  }
  std::cout << "http://127.0.0.1:" << ntohs(address.sin_port) << '\n'
            << std::flush;
  std::thread([=] {
    for (int next = 0; (next = accept(listener, nullptr, nullptr)) >= 0;)
      std::thread(Serve, next, is_hungry).detach();
  }).detach();
  while (std::cin.get() != EOF) continue;
  std::_Exit(0);
}
