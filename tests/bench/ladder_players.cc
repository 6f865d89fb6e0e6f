// The players of full_ladder.py: ladder_players ADDRESS COUNT. Each has its own
// connection to the ladder "full", and thinks for 50 to 100 ms. They play until
// the ladder closes. Python could not keep up with so many.

#include <grpcpp/grpcpp.h>

#include <array>
#include <atomic>
#include <chrono>
#include <iostream>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "snakepit/v1/contests.grpc.pb.h"

namespace snakepit {
namespace {

// Returns whether its call ended well.
bool Play(const std::string& address, int number,
          std::atomic<uint64_t>& answers) {
  constexpr std::array kCircle = {v1::DIRECTION_UP, v1::DIRECTION_LEFT,
                                  v1::DIRECTION_DOWN, v1::DIRECTION_RIGHT};
  grpc::ChannelArguments own_connection;
  own_connection.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  const auto stub = v1::ContestService::NewStub(grpc::CreateCustomChannel(
      address, grpc::InsecureChannelCredentials(), own_connection));
  grpc::ClientContext context;
  const auto call = stub->JoinLadder(&context);
  v1::JoinLadderRequest request;
  v1::Entrant* const entrant = request.mutable_start()->mutable_entrant();
  entrant->set_contest("full");
  entrant->set_name("player " + std::to_string(number));
  call->Write(request);
  std::minstd_rand random(number + 1);
  for (v1::JoinLadderResponse response; call->Read(&response);) {
    for (const v1::BattleTurn& turn : response.turns()) {
      if (turn.is_over()) continue;
      std::this_thread::sleep_for(
          std::chrono::milliseconds(50 + random() % 51));
      request.Clear();
      v1::BattleAnswer* const answer = request.add_answers();
      answer->set_game(turn.game());
      answer->set_seat(turn.seat());
      answer->set_turn(turn.position().turn());
      // A slip now and then makes winners and losers to rate.
      answer->set_move(
          kCircle[(random() % 30 == 0 ? random() : answer->turn()) % 4]);
      call->Write(request);
      ++answers;
    }
  }
  const grpc::Status status = call->Finish();
  if (!status.ok()) std::cerr << status.error_message() + "\n";
  return status.ok();
}

}  // namespace
}  // namespace snakepit

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::atomic<uint64_t> answers = 0;
  std::atomic<bool> has_failed = false;
  std::vector<std::thread> players(std::stoi(argv[2]));
  for (int number = 0; number < std::ssize(players); ++number) {
    players[number] = std::thread([&, number] {
      if (!snakepit::Play(argv[1], number, answers)) has_failed = true;
    });
  }
  for (std::thread& player : players) player.join();
  std::cout << answers << '\n';
  return has_failed ? 1 : 0;
}
