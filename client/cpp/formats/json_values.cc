#include "client/cpp/formats/json_values.h"

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "snakepit/board.h"

namespace snakepit::client {

Json ToJson(const google::protobuf::RepeatedPtrField<v1::Point>& points) {
  Json list = Json::array();
  for (const v1::Point& point : points) list.push_back({point.x(), point.y()});
  return list;
}

Json ToJson(const v1::BotSpec& bot) {
  return {{"name", bot.name()}, {"revision", bot.revision()}};
}

Json ToJson(const v1::Position& start) {
  Json snakes = Json::array();
  for (const v1::Snake& snake : start.snakes())
    snakes.push_back(ToJson(snake.body()));
  return {{"snakes", snakes}, {"apples", ToJson(start.apples())}};
}

Json ToJson(const v1::Rules& rules) {
  return {
      {"width", rules.width()},
      {"height", rules.height()},
      {"walls", ToJson(rules.walls())},
      {"random_walls", rules.random_walls()},
      {"apple_count", rules.apple_count()},
      {"rival", rules.has_rival() ? ToJson(rules.rival()) : Json()},
      {"starve_steps", rules.starve_steps()},
      {"max_steps", rules.has_max_steps() ? Json(rules.max_steps()) : Json()},
      {"start", rules.has_start() ? ToJson(rules.start()) : Json()}};
}

Json ToJson(const v1::Interval& interval) {
  return {interval.low(), interval.high()};
}

Json ToJson(const v1::Distribution& values) {
  if (values.count() == 0) return nullptr;
  const bool has_spread = values.has_mean_interval();
  return {
      {"count", values.count()},
      {"mean", values.mean()},
      {"mean_interval", has_spread ? ToJson(values.mean_interval()) : Json()},
      {"standard_deviation",
       has_spread ? Json(values.standard_deviation()) : Json()},
      {"min", values.min()},
      {"p5", values.p5()},
      {"p25", values.p25()},
      {"median", values.median()},
      {"p75", values.p75()},
      {"p95", values.p95()},
      {"max", values.max()}};
}

Json ToJson(const v1::Summary& summary) {
  Json outcomes = Json::object();
  for (const v1::OutcomeCount& count : summary.outcomes()) {
    outcomes[OutcomeName(count.outcome())] = count.games();
  }
  Json counters = Json::object();
  for (const v1::CounterSummary& counter : summary.counters()) {
    counters[counter.name()] = ToJson(counter.values());
  }
  const bool has_rate = summary.has_fill_rate();
  return {{"games", summary.games()},
          {"partial", summary.partial()},
          {"outcomes", outcomes},
          {"fill_rate", has_rate ? Json(summary.fill_rate()) : Json()},
          {"fill_rate_interval",
           has_rate ? ToJson(summary.fill_rate_interval()) : Json()},
          {"apples", ToJson(summary.apples())},
          {"filled_steps", ToJson(summary.filled_steps())},
          {"direction_changes", ToJson(summary.direction_changes())},
          {"total_steps", summary.total_steps()},
          {"counters", counters},
          {"steps", ToJson(summary.steps())}};
}

Json ToJson(const v1::Score& score) {
  return {{"outcome", OutcomeName(score.outcome())},
          {"steps", score.steps()},
          {"apples", score.apples()},
          {"direction_changes", score.direction_changes()}};
}

Json WordJson(absl::string_view name, absl::string_view prefix) {
  name = absl::StripPrefix(name, prefix);
  return name == "UNSPECIFIED" ? Json() : Json(absl::AsciiStrToLower(name));
}

std::string Dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace snakepit::client
