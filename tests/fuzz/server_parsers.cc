#include <string>

#include "server/access/token_file.h"
#include "server/base/sha256.h"
#include "server/solo/bots/catalog.h"
#include "server/solo/nn/model.h"
#include "server/solo/play/match.h"
#include "tests/fuzz/targets.h"

namespace snakepit::fuzz {
namespace {

void PlaySomeSteps(const ResolvedBot& bot, int width, int height) {
  Setup setup;
  setup.rules.width = width;
  setup.rules.height = height;
  absl::StatusOr<Match> match = Match::Start(setup, 1, {});
  Require(match.ok(), "the board is valid");
  if (match->SeatPlayer(bot).ok()) match->PlayBot(5, [] { return false; });
}

}  // namespace

void BotNames(absl::string_view input) {
  const absl::StatusOr<ResolvedBot> bot = ResolveBot(input);
  if (!bot.ok()) return;
  const absl::StatusOr<ResolvedBot> again = ResolveBot(bot->name);
  Require(again.ok() && again->name == bot->name,
          "a resolved name resolves to itself");
  PlaySomeSteps(*bot, 4, 4);
}

void Models(absl::string_view input) {
  DecodeModel(input).IgnoreError();
  // No mutation would ever get past the checksum.
  const std::string file = std::string(input) + Sha256(input);
  const absl::StatusOr<Model> model = DecodeModel(file);
  if (!model.ok()) return;
  Require(EncodeModel(*model) == file, "a model has one encoding");
  const Attachment attachment = {"model", file};
  const absl::StatusOr<ResolvedBot> bot = ResolveBot("net", {&attachment, 1});
  if (bot.ok()) PlaySomeSteps(*bot, model->width, model->height);
}

void TokenFiles(absl::string_view input) {
  const auto entries = ParseTokenFile(input);
  if (!entries.ok()) return;
  for (const TokenEntry& entry : *entries)
    Require(!entry.owner.empty(), "no token owns the whole server's quotas");
}

}  // namespace snakepit::fuzz
