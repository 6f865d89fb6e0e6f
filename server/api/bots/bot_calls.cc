#include "server/api/bots/bot_calls.h"

#include <algorithm>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "server/api/convert/game.h"
#include "server/base/errors.h"
#include "server/base/status_macros.h"
#include "server/solo/bots/loop/loop_count.h"
#include "server/solo/bots/loop/loop_kind.h"

namespace snakepit {
namespace {

void DescribeParameter(const Parameter& parameter, const Limits& limits,
                       v1::BotParameter* message) {
  message->set_name(parameter.name);
  message->set_type(ToProto(parameter.type));
  for (const std::string& choice : parameter.choices)
    message->add_choices(choice);
  message->set_min(parameter.min);
  message->set_max(parameter.type == Parameter::Type::kFile
                       ? static_cast<double>(limits.max_model_bytes)
                       : parameter.max);
  message->set_default_value(parameter.default_value);
  message->set_help(parameter.help);
}

}  // namespace

void DescribeBot(const BotListing& bot, const Limits& limits,
                 v1::BotDescription* message) {
  message->set_name(bot.name);
  message->set_revision(bot.revision);
  message->set_summary(bot.summary);
  for (const Parameter& parameter : bot.parameters)
    DescribeParameter(parameter, limits, message->add_parameters());
}

absl::Status ListBots(const CallContext& call,
                      const v1::ListBotsRequest& request,
                      v1::ListBotsResponse& response) {
  auto entry = Catalog().begin();
  if (!request.page_token().empty()) {
    entry =
        std::ranges::find(Catalog(), request.page_token(), &CatalogEntry::name);
    if (entry == Catalog().end()) {
      return absl::InvalidArgumentError(
          absl::StrCat("page_token is ", Quote(request.page_token()),
                       ", which no page gave"));
    }
  }
  for (size_t left = PageSize(request.page_size());
       left > 0 && entry != Catalog().end(); --left) {
    DescribeBot(*entry++, call.limits, response.add_bots());
  }
  if (entry != Catalog().end()) response.set_next_page_token(entry->name);
  return absl::OkStatus();
}

absl::StatusOr<Work> SuggestMove(const CallContext& /*call*/,
                                 const v1::SuggestMoveRequest& request,
                                 v1::SuggestMoveResponse& response) {
  return Once([&]() -> absl::Status {
    ASSIGN_OR_RETURN(const ResolvedBot resolved, ReadBot(request.bot(), "bot"));
    ASSIGN_OR_RETURN(const Position position, ReadPosition(request.position()));
    ASSIGN_OR_RETURN(const std::unique_ptr<Bot> bot,
                     resolved.make({.position = position,
                                    .snake = kPlayer,
                                    .step = 0,
                                    .random = DeriveStream(
                                        request.seed(), Stream::kPlayerBot)}));
    const Plan plan = bot->Think(position);
    response.set_direction(ToProto(plan.moves.front()));
    response.set_reason(ToProto(plan.ReasonFor(0)));
    response.set_route(Letters(plan.route.empty() ? plan.moves : plan.route));
    return absl::OkStatus();
  });
}

absl::StatusOr<Work> GetLoop(const CallContext& /*call*/,
                             const v1::GetLoopRequest& request,
                             v1::GetLoopResponse& response) {
  return Once([&]() -> absl::Status {
    ASSIGN_OR_RETURN(const LoopKind kind, request.kind().empty()
                                              ? LoopKind::kLawnmower
                                              : ParseLoopKind(request.kind()));
    Rules rules;
    if (request.has_width()) rules.width = request.width();
    if (request.has_height()) rules.height = request.height();
    RETURN_IF_ERROR(CheckRange("width", rules.width, kMinSide, kMaxSide));
    RETURN_IF_ERROR(CheckRange("height", rules.height, kMinSide, kMaxSide));
    ASSIGN_OR_RETURN(const Position position, LayOut(rules));
    ASSIGN_OR_RETURN(const Loop loop,
                     FitLoop(kind, position,
                             DeriveStream(request.seed(), Stream::kPlayerBot)));
    response.set_width(rules.width);
    response.set_height(rules.height);
    Write(position.grid(), loop.cells(), response.mutable_cells());
    return absl::OkStatus();
  });
}

absl::StatusOr<Work> CountLoops(const CallContext& /*call*/,
                                const v1::CountLoopsRequest& request,
                                v1::CountLoopsResponse& response) {
  RETURN_IF_ERROR(CheckRange("width", request.width(), 2, kMaxCountedSide));
  RETURN_IF_ERROR(CheckRange("height", request.height(), 2, kMaxCountedSide));
  return Once([&] {
    response.set_count(CountLoops(static_cast<int>(request.width()),
                                  static_cast<int>(request.height())));
    return absl::OkStatus();
  });
}

}  // namespace snakepit
