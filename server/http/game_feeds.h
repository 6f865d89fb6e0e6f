// The feeds of single games, each in the lines that its page draws from:
//
//   a solo game    header, bot, chunk, diagnosis, and each trace
//   a battle       battle, and each turns
//   a session      each news

#ifndef SNAKEPIT_SERVER_HTTP_GAME_FEEDS_H_
#define SNAKEPIT_SERVER_HTTP_GAME_FEEDS_H_

#include <string>

#include "server/http/feed.h"
#include "snakepit/v1/battle.pb.h"
#include "snakepit/v1/game.pb.h"

namespace snakepit {

// A solo game that has been played.
struct SoloReplay {
  v1::ReplayHeader header;
  v1::MoveChunk moves;
  // If it is built in, which gives it a revision, it explains its moves.
  v1::BotSpec bot;
};

// These two add the steps that check a game and send all its positions.
absl::Status SendSoloGame(Feed& feed, const SoloReplay& replay);
absl::Status SendBattle(Feed& feed, const v1::BattleReplay& replay);

// Sends the built-in bots as bots and battleBots.
absl::Status SendBuiltInBots(Feed& feed);

// These two play the first game of an EvaluateRequest or a RunBattlesRequest,
// given as JSON, and send it.
absl::Status PlaySoloFeed(Feed& feed, const std::string& request);
absl::Status PlayBattleFeed(Feed& feed, const std::string& request);

// Follows a live session, without its seed.
absl::Status WatchSessionFeed(Feed& feed, const std::string& watch_id);
// Sends the game of a session, once it is over.
absl::Status SessionReplayFeed(Feed& feed, const std::string& watch_id);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_HTTP_GAME_FEEDS_H_
