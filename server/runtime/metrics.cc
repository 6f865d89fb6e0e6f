#include "server/runtime/metrics.h"

#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "prometheus/counter.h"
#include "prometheus/exposer.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "server/base/errors.h"

namespace snakepit {

// Figures that are kept elsewhere, and read when they are asked for.
class MetricReadings final : public prometheus::Collectable {
 public:
  void Add(prometheus::MetricFamily family, std::function<double()> read) {
    readings_.emplace_back(std::move(family), std::move(read));
  }

  std::vector<prometheus::MetricFamily> Collect() const override {
    std::vector<prometheus::MetricFamily> families;
    for (const auto& [family, read] : readings_) {
      prometheus::ClientMetric& metric =
          families.emplace_back(family).metric.emplace_back();
      metric.counter.value = metric.gauge.value = read();
    }
    return families;
  }

 private:
  std::vector<std::pair<prometheus::MetricFamily, std::function<double()>>>
      readings_;
};

struct Metrics::Parts {
  prometheus::Family<prometheus::Counter>& AddCounters(const char* name,
                                                       const char* help) const {
    return prometheus::BuildCounter().Name(name).Help(help).Register(*registry);
  }

  std::shared_ptr<prometheus::Registry> registry =
      std::make_shared<prometheus::Registry>();
  std::shared_ptr<MetricReadings> readings = std::make_shared<MetricReadings>();
  prometheus::Family<prometheus::Counter>& calls =
      AddCounters("snakepit_calls_total", "Calls that have ended");
  prometheus::Counter& games =
      AddCounters("snakepit_games_total", "Games scored by Evaluate and Play")
          .Add({});
  prometheus::Counter& steps =
      AddCounters("snakepit_steps_total", "The steps of those games").Add({});
  prometheus::Family<prometheus::Histogram>& seconds =
      prometheus::BuildHistogram()
          .Name("snakepit_call_seconds")
          .Help("How long calls took")
          .Register(*registry);
  std::optional<prometheus::Exposer> exposer;
};

Metrics::Metrics() : parts_(std::make_unique<Parts>()) {}
Metrics::~Metrics() = default;

void Metrics::AddReading(const std::string& name, const std::string& help,
                         std::function<double()> read) {
  prometheus::MetricFamily family;
  family.name = name;
  family.help = help;
  family.type = absl::EndsWith(name, "_total") ? prometheus::MetricType::Counter
                                               : prometheus::MetricType::Gauge;
  parts_->readings->Add(std::move(family), std::move(read));
}

absl::StatusOr<int> Metrics::Expose(const std::string& address) {
  try {
    parts_->exposer.emplace(address);
  } catch (const std::exception&) {
    return absl::UnavailableError(
        absl::StrCat("cannot serve metrics on ", Quote(address),
                     ": it is in use, or not an address of this machine"));
  }
  parts_->exposer->RegisterCollectable(parts_->registry);
  parts_->exposer->RegisterCollectable(parts_->readings);
  return parts_->exposer->GetListeningPorts().front();
}

void Metrics::StopExposing() { parts_->exposer.reset(); }

void Metrics::CountCall(const char* method, absl::StatusCode code,
                        double seconds) {
  static const auto* const kBounds =
      new prometheus::Histogram::BucketBoundaries{
          0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 10, 100, 1000};
  parts_->calls
      .Add({{"method", method}, {"code", absl::StatusCodeToString(code)}})
      .Increment();
  parts_->seconds.Add({{"method", method}}, *kBounds).Observe(seconds);
}

void Metrics::CountGame(uint64_t steps) {
  parts_->games.Increment();
  parts_->steps.Increment(static_cast<double>(steps));
}

}  // namespace snakepit
