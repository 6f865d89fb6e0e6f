// The view of `train --watch`: the latest checkpoint plays while training goes
// on.

#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"
#include "client/cli/views/views.h"
#include "client/cpp/base/status_macros.h"

namespace snakepit::cli::terminal {
namespace {

constexpr uint64_t kTrainingSpeed = 20;
// Long enough to see how a game was lost.
constexpr std::chrono::milliseconds kTimeBetweenGames(800);

// All that is known of a training so far.
struct Learning {
  v1::TrainingStart start;
  v1::TrainingProgress latest;
  std::vector<double> mean_apples;
  // Null before the first checkpoint.
  std::shared_ptr<const v1::BotSpec> net;
  uint64_t net_games = 0;
  std::optional<absl::Status> ending;

  void SetNet(const std::string& model, uint64_t games) {
    auto bot = std::make_shared<v1::BotSpec>();
    bot->set_name("net:model=checkpoint");
    v1::Attachment* const attachment = bot->add_attachments();
    attachment->set_name("model");
    attachment->set_data(model);
    net = std::move(bot);
    net_games = games;
  }
};

// Trains on a thread of its own. Thread-safe.
class BackgroundTraining {
 public:
  BackgroundTraining(const client::Client& client,
                     const v1::TrainRequest& request,
                     const TrainingListener& on_news)
      : thread_([&, this](const std::stop_token& stop) {
          const absl::Status ending = client.Train(
              request,
              [&](const v1::TrainResponse& news) {
                // First, so that a model on the screen is one on disk.
                absl::Status status = on_news(news);
                Note(request, news);
                return status;
              },
              stop);
          const std::lock_guard lock(mutex_);
          learning_.ending = ending;
        }) {}

  Learning learning() const {
    const std::lock_guard lock(mutex_);
    return learning_;
  }

  // Returns how the training ended.
  absl::Status Stop() {
    thread_.request_stop();
    thread_.join();
    return *learning_.ending;
  }

 private:
  void Note(const v1::TrainRequest& request, const v1::TrainResponse& news) {
    const std::lock_guard lock(mutex_);
    if (news.has_start()) {
      learning_.start = news.start();
      learning_.latest.set_games(news.start().games());
      if (request.has_resume_from())
        learning_.SetNet(request.resume_from(), news.start().games());
    } else if (news.has_progress()) {
      learning_.latest = news.progress();
      if (news.progress().recent_games() > 0)
        learning_.mean_apples.push_back(news.progress().mean_apples());
    } else if (news.has_checkpoint()) {
      learning_.SetNet(news.checkpoint().model(), news.checkpoint().games());
    }
  }

  mutable std::mutex mutex_;
  Learning learning_;
  // Last, so that it ends first.
  std::jthread thread_;
};

Chart ChartOf(const Learning& learning) {
  const uint64_t games = learning.latest.games();
  const uint64_t planned = learning.start.planned_games();
  Chart chart = {
      .title = "Mean apples in training",
      .values = learning.mean_apples,
      .caption = absl::StrCat(
          Grouped(games),
          planned == 0 ? "" : " of " + Grouped(std::max(planned, games)),
          " games")};
  if (chart.values.empty()) return chart;
  absl::StrAppend(&chart.title, ": ", Grouped(chart.values.back(), 1));
  chart.progress = learning.latest.done();
  return chart;
}

class TrainingView final : public View {
 public:
  TrainingView(SessionGame& game, const BackgroundTraining& training)
      : View(Pace(kTrainingSpeed)), game_(game), training_(training) {}

  absl::Status Press(Key key, const std::stop_token& /*stop*/) override {
    return key == 'n' ? game_.Restart(game_.seed() + 1) : absl::OkStatus();
  }

  bool CanAdvance() const override {
    return learning_.net != nullptr && !game_.is_over();
  }

  // A new checkpoint takes over in the middle of a game.
  absl::Status Advance(uint64_t steps, const std::stop_token& stop) override {
    next_game_ = Pace::Clock::now() + kTimeBetweenGames;
    return game_.RunBot(*learning_.net, steps, stop);
  }

  absl::Status Refresh() override {
    learning_ = training_.learning();
    RETURN_IF_ERROR(learning_.ending.value_or(absl::OkStatus()));
    if (game_.is_over() && pace().is_running() &&
        Pace::Clock::now() >= next_game_) {
      return game_.Restart(game_.seed() + 1);
    }
    return game_.KeepAlive();
  }

  Scene Describe() const override {
    const bool is_done = learning_.ending.has_value();
    Scene scene = SceneOf(is_done ? "Training is done" : "Training",
                          game_.session(), game_.board(), pace());
    if (learning_.net == nullptr) {
      scene.message = "The net plays once it is first saved.";
    } else {
      scene.facts.insert(
          scene.facts.begin(),
          {"net",
           absl::StrCat("after ", Grouped(learning_.net_games), " games"),
           Ink::kPlayer});
    }
    ShowIntent(game_.intent(), scene);
    scene.chart = ChartOf(learning_);
    scene.keys = PaceKeys(pace());
    scene.keys.push_back({"n", "next seed"});
    return scene;
  }

 private:
  SessionGame& game_;
  const BackgroundTraining& training_;
  Learning learning_;
  Pace::Clock::time_point next_game_;
};

}  // namespace

absl::Status TrainOnScreen(const client::Client& client,
                           const v1::TrainRequest& request,
                           const TrainingListener& on_news) {
  SessionGame game(client);
  RETURN_IF_ERROR(game.Start(request.settings().rules(), /*seed=*/1));
  BackgroundTraining training(client, request, on_news);
  TrainingView view(game, training);
  absl::Status shown = Show(view);
  absl::Status trained = training.Stop();
  return shown.ok() || absl::IsCancelled(shown) ? trained : shown;
}

}  // namespace snakepit::cli::terminal
