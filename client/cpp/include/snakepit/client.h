// The C++ client of a Snakepit server. The comments in the proto files state
// what each call does; a failed call returns the server's code and message.
//
//   absl::StatusOr<Client> client = Client::Connect();
//   v1::EvaluateRequest request;
//   request.mutable_bot()->set_name("greedy");
//   RunReport report = client->Evaluate(request);

#ifndef SNAKEPIT_CLIENT_H_
#define SNAKEPIT_CLIENT_H_

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "snakepit/battle.h"
#include "snakepit/battle_log.h"
#include "snakepit/board.h"
#include "snakepit/bot.h"
#include "snakepit/improvement.h"
#include "snakepit/move_times.h"
#include "snakepit/v1/analysis.pb.h"
#include "snakepit/v1/bots.pb.h"
#include "snakepit/v1/errors.pb.h"
#include "snakepit/v1/evaluation.pb.h"
#include "snakepit/v1/sessions.pb.h"
#include "snakepit/v1/training.pb.h"

namespace snakepit::client {

struct ConnectOptions {
  // HOST:PORT or unix:PATH. If empty, the client starts a private server, which
  // ends with the client, or with this process however that ends.
  std::string address = {};
  // The private server's program. If empty: $SNAKEPIT_SERVER_BINARY, else
  // snakepit-server beside this program, else the one on PATH.
  std::string server_binary = {};
  // The private server's worker threads. 0 for one per CPU.
  uint32_t server_threads = 0;

  // The rest apply only with an `address`.
  // The bearer token, if the server wants one.
  std::string token = {};
  bool tls = false;
  // PEM certificates to trust instead of the system's. They imply `tls`.
  std::string ca_certificates = {};
  // A run that loses its server keeps trying for this long, and then goes on
  // from its first missing game. So do later runs, and Compare.
  std::chrono::milliseconds resume_timeout = std::chrono::seconds(30);
  // Called on the thread of the run, when it begins to wait for a lost server.
  std::function<void(const absl::Status&)> on_server_lost = {};
};

struct Results;

// Callbacks that follow a run. All are optional, and run on the thread that
// started the run.
struct RunObserver {
  std::function<void(const v1::Run&)> on_run = {};
  // In order of index, with all of a game's moves if they were asked for.
  std::function<void(const v1::GameResult&)> on_game = {};
  // After each batch of games, with the summary of all so far. Once the run
  // has resumed, only its `games` counts those from before.
  std::function<void(const v1::Summary&)> on_progress = {};
  // Just before on_game, for a game that a custom bot forfeited.
  std::function<void(const v1::GameResult&, const BotFailure&)> on_failure = {};
  // The first games of the same run, from before it was cut off. The observer
  // hears of them first, and they are not played again. ABORTED if they are of
  // another run.
  const Results* earlier = nullptr;
};

// One of several bots of your own that play the same games.
struct Entrant {
  CustomBot bot;
  RunObserver observer = {};
};

// Games that were played earlier.
struct Results {
  v1::Run run;
  std::vector<v1::GameResult> games;
};

// Only what a comparison reads of such games, in a fifth of the memory.
struct Scores {
  struct Game {
    uint64_t seed;
    v1::Outcome outcome;
    uint64_t steps;
    uint64_t apples;
    uint64_t direction_changes;
  };

  void Add(const v1::GameResult& game);

  v1::Run run;
  std::deque<Game> games;
};

// How a run ended.
struct RunReport {
  // CANCELLED if the run was stopped.
  absl::Status status;
  // Empty if the run never began.
  v1::Run run = {};
  // Covers exactly the games given to on_game, also if the run was cut off.
  // If it resumed and then lost its server for good, a private server sums
  // them up. Where none can be started, it ends at the first loss.
  v1::Summary summary = {};
  // Only with CustomBot::time_moves. It leaves out each game's first move, in
  // which a bot may warm up.
  MoveTimes move_times = {};
};

// A whole replay, however many messages it took.
struct Replay {
  v1::ReplayHeader header;
  v1::MoveChunk moves;
  // The bot that made the player's moves. Unnamed if that is not known.
  v1::BotSpec bot = {};
};

// Many games that are played in step, for a learner of your own. It holds one
// call open until it is destroyed. An error ends that call, and is then the
// result of every later Reset and Step. Not thread-safe.
class VectorEnvironment {
 public:
  virtual ~VectorEnvironment() = default;

  // The shapes of the observations and the actions.
  virtual const v1::Spaces& spaces() const = 0;

  // Starts a new game in every slot, and returns the first observations. It
  // must come before the first Step.
  virtual absl::StatusOr<v1::EnvironmentFrame> Reset(
      const v1::EnvironmentReset& reset) = 0;
  // Plays one action in every slot, and returns what they led to.
  virtual absl::StatusOr<v1::EnvironmentFrame> Step(
      const v1::EnvironmentStep& step) = 0;
};

// The connection's gRPC side, kept out of this header.
struct Connection;

// Makes the calls of a server. Thread-safe. Copies share one connection.
class Client {
 public:
  // Starts a private server, or prepares to use the one at `options.address`.
  // That one is first reached by the first call, so a wrong address fails
  // there.
  static absl::StatusOr<Client> Connect(const ConnectOptions& options = {});

  // Returns OK if the server is serving. Waits at most five seconds.
  absl::Status CheckHealth() const;

  // Gives `on_bytes` a backup of the server, piece by piece, until that fails.
  absl::Status GetBackup(
      const std::function<absl::Status(const std::string&)>& on_bytes,
      const std::stop_token& stop = {}) const;

  absl::StatusOr<std::vector<v1::BotDescription>> ListBots() const;
  absl::StatusOr<v1::SuggestMoveResponse> SuggestMove(
      const v1::SuggestMoveRequest& request) const;
  absl::StatusOr<v1::GetLoopResponse> GetLoop(
      const v1::GetLoopRequest& request) const;
  absl::StatusOr<uint64_t> CountLoops(uint32_t width, uint32_t height) const;

  // Has a built-in bot play the request's games, and returns when all have
  // ended, the run has failed or `stop` is requested. The report's status says
  // which.
  RunReport Evaluate(v1::EvaluateRequest request,
                     const RunObserver& observer = {},
                     const std::stop_token& stop = {}) const;

  // Does the same for a bot of your own. The request's bot and threads are not
  // used.
  RunReport Evaluate(const CustomBot& bot, const v1::EvaluateRequest& request,
                     const RunObserver& observer = {},
                     const std::stop_token& stop = {}) const;
  // Has several bots of your own play the same games at the same time, so that
  // none learns a hidden seed from another's game. Returns a report for each.
  std::vector<RunReport> Play(const std::vector<Entrant>& entrants,
                              const v1::EvaluateRequest& request,
                              const std::stop_token& stop = {}) const;

  // In these two, games that have their moves are played again, and one whose
  // score then differs is INVALID_ARGUMENT.
  absl::StatusOr<v1::Summary> Summarize(const Results& results) const;
  absl::StatusOr<v1::CompareResponse> Compare(
      const std::vector<Results>& bots) const;
  absl::StatusOr<v1::CompareResponse> CompareScores(
      const std::vector<Scores>& bots) const;
  // Returns RESOURCE_EXHAUSTED if the server would refuse to compare that many
  // games, counted over all bots. Ask before playing them.
  absl::Status CheckRoomToCompare(uint64_t games) const;

  absl::StatusOr<v1::DiagnoseResponse> Diagnose(const Replay& replay,
                                                bool review = false) const;
  // Calls `on_piece` with what happens in the replay, in order of step. The
  // replay's bot, if it is named, explains the moves after `bot_from_step`.
  absl::Status Trace(
      const Replay& replay, uint64_t bot_from_step,
      const std::function<void(const v1::TraceResponse&)>& on_piece,
      const std::stop_token& stop = {}) const;
  absl::StatusOr<v1::ProfileResponse> Profile(const Results& results) const;

  absl::StatusOr<std::vector<v1::BotDescription>> ListBattleBots() const;
  absl::StatusOr<std::vector<v1::BattleMap>> ListMaps() const;
  // Checks each turn of a battle that Battlesnake's own programs played.
  absl::StatusOr<v1::BattleReplay> ImportBattle(const BattleLog& log) const;
  // Plays any mix of built-in bots and your own against each other, and returns
  // when the run has ended, has failed or `stop` is requested. The report's
  // status says which. `bots` take the place of the request's.
  BattleReport Battle(const std::vector<Battler>& bots,
                      v1::RunBattlesRequest request,
                      const BattleObserver& observer = {},
                      const std::stop_token& stop = {}) const;
  absl::StatusOr<v1::BattleSummary> SummarizeBattles(
      const BattleResults& results) const;
  // Returns the runs as one run with a field, and its summary.
  absl::StatusOr<v1::CompareBattlesResponse> CompareBattles(
      const std::vector<BattleResults>& runs) const;
  // Checks a replay by playing it again. A review also finds its mistakes.
  absl::StatusOr<BattleTrace> TraceBattle(const v1::BattleReplay& replay,
                                          const std::stop_token& stop = {},
                                          bool review = false) const;

  // Gives a bot one test of a suite: the `text` of the file `name`.
  absl::StatusOr<TestResult> Test(const Battler& bot, const std::string& name,
                                  const std::string& text,
                                  const std::stop_token& stop = {}) const;
  // Takes a tuning, new or cut off, to its end. It is kept up to date
  // meanwhile.
  absl::Status Tune(v1::Tuning& tuning, const Tuner& tuner,
                    const std::stop_token& stop = {}) const;

  absl::StatusOr<v1::Session> CreateSession(
      const v1::CreateSessionRequest& request) const;
  absl::StatusOr<v1::Session> CreateSessionFromReplay(
      const Replay& replay, const std::string& request_id = {}) const;
  absl::StatusOr<v1::Session> GetSession(const std::string& session_id) const;
  absl::StatusOr<std::vector<v1::SessionListing>> ListSessions() const;
  absl::Status DeleteSession(const std::string& session_id) const;
  // Sends any number of moves, in as many calls as they need.
  absl::StatusOr<v1::SubmitMovesResponse> SubmitMoves(
      const v1::SubmitMovesRequest& request) const;
  absl::StatusOr<v1::RunBotResponse> RunBot(
      const v1::RunBotRequest& request, const std::stop_token& stop = {}) const;
  // Has a bot of your own play a session to its end. If the bot fails, returns
  // its error and leaves the game open.
  absl::StatusOr<v1::Session> RunBot(const std::string& session_id,
                                     const CustomBot& bot,
                                     const std::stop_token& stop = {}) const;
  absl::StatusOr<Replay> GetReplay(const std::string& session_id) const;

  // Calls `on_state` with the game as it is, and again as it changes, until it
  // ends.
  absl::Status WatchSession(const std::string& session_id,
                            const std::function<void(const Board&)>& on_state,
                            const std::stop_token& stop = {}) const;

  absl::StatusOr<v1::PlanTrainingResponse> PlanTraining(
      const v1::TrainingSettings& settings) const;
  // Calls `on_news` with each message. If that fails, so does the training.
  absl::Status Train(
      const v1::TrainRequest& request,
      const std::function<absl::Status(const v1::TrainResponse&)>& on_news,
      const std::stop_token& stop = {}) const;
  // Opens an environment, which may outlive this client. `stop` cancels it.
  absl::StatusOr<std::unique_ptr<VectorEnvironment>> OpenVectorEnvironment(
      const v1::EnvironmentSetup& setup,
      const std::stop_token& stop = {}) const;
  // Returns the observations that such an environment gives for some positions.
  absl::StatusOr<v1::ObserveResponse> Observe(
      const v1::ObserveRequest& request) const;

 private:
  friend class Contests;

  explicit Client(std::shared_ptr<const Connection> connection);

  std::shared_ptr<const Connection> connection_;
};

// Returns the field of the request that the server blamed for a failed call, if
// it blamed one. Use this and the status code to tell errors apart: the message
// is for people, and may be reworded in any release.
std::optional<v1::FieldError> FieldErrorOf(const absl::Status& status);

// Returns the replay of a game that was evaluated with include_moves.
Replay ReplayOf(const v1::Run& run, const v1::GameResult& game);

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_H_
