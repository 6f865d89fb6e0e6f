#include "client/cpp/formats/json_values.h"

namespace snakepit::client {

Json ToJson(const google::protobuf::RepeatedPtrField<v1::Point>& points) {
  Json list = Json::array();
  for (const v1::Point& point : points) list.push_back({point.x(), point.y()});
  return list;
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

std::string Dump(const Json& line) {
  return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace snakepit::client
