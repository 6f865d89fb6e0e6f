// The client's side of every call in which the server asks custom bots for
// moves: Play, PlayBattles, SubmitEntry and JoinLadder. The calling thread
// reads, and the bots' threads think and write.
//
//   Exchange<OpenBattle> exchange(stop);
//   exchange.Run(call, *stream, first, [&](Response& response) {
//     if (response.has_rules()) exchange.AddBot(0, bot, response.rules());
//     return absl::OkStatus();
//   });

#ifndef SNAKEPIT_CLIENT_CPP_EXCHANGE_H_
#define SNAKEPIT_CLIENT_CPP_EXCHANGE_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "client/cpp/open_games.h"

namespace snakepit::client {

// `Game` is OpenSoloGame or OpenBattle.
template <typename Game>
class Exchange {
 public:
  using Turns = google::protobuf::RepeatedPtrField<typename Game::Turn>;
  using Answers = google::protobuf::RepeatedPtrField<typename Game::Answer>;

  explicit Exchange(const std::stop_token& stop);
  ~Exchange();

  // Has a bot answer the turns for that index. Each of its games stays on one
  // of its threads, so that a slow move holds up only the games that share
  // that.
  void AddBot(uint32_t index, CustomBot bot, typename Game::Rules rules);

  // Sends `first`, and answers turns until the call ends. Returns how it did.
  // `on_response` sees each message, without the turns once there are bots. An
  // error from it ends the call.
  template <typename Call, template <typename, typename> class Stream,
            typename Request, typename Response, typename OnResponse>
  absl::Status Run(Call& call, Stream<Request, Response>& stream,
                   const Request& first, OnResponse on_response) {
    cancel_ = [&call] { call.context()->TryCancel(); };
    write_ = [&stream](Answers& answers) {
      Request request;
      request.mutable_answers()->Swap(&answers);
      stream.Write(request);
    };
    stream.Write(first);
    for (Response response; stream.Read(&response);) {
      HandOut(*response.mutable_turns());
      if (const absl::Status status = on_response(response); !status.ok()) {
        Abort(status);
        break;
      }
      HandOut(*response.mutable_turns());
    }
    absl::Status status = EndBots();
    status.Update(call.Result(stream.Finish()));
    return status;
  }

  // These return a bot's first failure in a game, or in any, and forget it.
  std::optional<BotFailure> TakeFailure(uint32_t bot, uint64_t game);
  std::optional<BotFailure> TakeAnyFailure();
  // Call this after Run.
  MoveTimes move_times(uint32_t bot) const;

 private:
  class Worker;
  struct Team;

  // Empties `turns`, unless there are no bots yet.
  void HandOut(Turns& turns);
  void Send(Answers answers);
  bool gathers_seats() const {
    return std::is_same_v<Game, OpenBattle> && teams_.size() > 1;
  }
  // Returns the answers of the games that these complete. Requires the lock.
  Answers Gather(Answers answers);
  void Abort(const absl::Status& reason);
  // Waits for the bots' threads, and returns the reason if it was aborted.
  absl::Status EndBots();

  std::stop_source give_up_;
  const std::stop_callback<std::function<void()>> on_stop_;
  std::function<void()> cancel_;
  std::function<void(Answers&)> write_;
  std::map<uint32_t, std::unique_ptr<Team>> teams_;

  std::mutex mutex_;  // Guards the rest.
  absl::Status abort_reason_;
  std::map<std::pair<uint32_t, uint64_t>, BotFailure> failures_;
  // For each battle with several of these bots: how many have yet to answer,
  // and the answers of the rest.
  std::map<uint64_t, std::pair<int, Answers>> awaited_;
  std::deque<Answers> unsent_;
  bool is_writing_ = false;
};

extern template class Exchange<OpenSoloGame>;
extern template class Exchange<OpenBattle>;

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_EXCHANGE_H_
