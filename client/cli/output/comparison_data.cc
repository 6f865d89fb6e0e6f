// Formats a comparison for programs to read.

#include "absl/strings/str_cat.h"
#include "client/cli/output/compared_bots.h"
#include "client/cpp/base/text.h"
#include "client/cpp/formats/json_values.h"

namespace snakepit::cli {
namespace {

constexpr int kComparisonFormatVersion = 1;

std::string MeanCell(const v1::Distribution& values) {
  return values.count() == 0 ? "" : client::Dump(values.mean());
}

}  // namespace

std::string ComparisonJson(const ComparedBots& compared) {
  const v1::CompareResponse& response = compared.response;
  client::Json bots = client::Json::array();
  for (const uint32_t bot : response.ranking()) {
    bots.push_back({{"rank", bots.size() + 1},
                    {"id", BotLetters(bot)},
                    {"name", compared.names[bot]},
                    {"bot", client::ToJson(compared.runs[bot].bot())},
                    {"against_baseline", compared.AgainstBaseline(bot)},
                    {"summary", client::ToJson(response.summaries(bot))}});
  }
  client::Json pairings = client::Json::array();
  for (const v1::Pairing& pairing : response.pairings()) {
    pairings.push_back(client::ToJson(pairing));
    pairings.back()["first"] = BotLetters(pairing.first());
    pairings.back()["second"] = BotLetters(pairing.second());
  }
  client::Json failures = client::Json::array();
  for (const FailedBot& failed : compared.failures) {
    failures.push_back({{"name", failed.name},
                        {"error", std::string(failed.cause.message())}});
  }
  return client::Dump({{"type", "comparison"},
                       {"format_version", kComparisonFormatVersion},
                       {"rules", client::ToJson(compared.runs[0].rules())},
                       {"games", response.summaries(0).games()},
                       {"partial", compared.IsPartial()},
                       {"threshold", response.threshold()},
                       {"bots", bots},
                       {"pairings", pairings},
                       {"failures", failures}}) +
         "\n";
}

std::string ComparisonCsv(const ComparedBots& compared) {
  std::string text =
      "rank,id,name,against_baseline,games,fill_rate,apples,steps,"
      "filled_steps\n";
  int rank = 0;
  for (const uint32_t bot : compared.response.ranking()) {
    const v1::Summary& summary = compared.response.summaries(bot);
    absl::StrAppend(&text, ++rank, ",", BotLetters(bot), ",",
                    client::TextCell(compared.names[bot]), ",",
                    compared.AgainstBaseline(bot), ",", summary.games(), ",",
                    client::Dump(summary.fill_rate()), ",",
                    MeanCell(summary.apples()), ",", MeanCell(summary.steps()),
                    ",", MeanCell(summary.filled_steps()), "\n");
  }
  for (const FailedBot& failed : compared.failures)
    absl::StrAppend(&text, ",,", client::TextCell(failed.name),
                    ",failed,,,,,\n");
  return text;
}

}  // namespace snakepit::cli
