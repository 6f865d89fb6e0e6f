// Drives real contests through joins, lateness, sleep, leaving, stalls, crashes
// and closing, in an order that a seed decides, on a clock that the test sets.

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <thread>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "server/contests/ladder.h"
#include "server/contests/solo_contest.h"

namespace snakepit::contests {
namespace {

constexpr uint64_t kSeeds = 3;
constexpr int kTicks = 1500;
constexpr int kTimeoutTicks = 10;
constexpr uint32_t kSoloGames = 40;

// What must not change once a contest is closed, or by a crash.
auto MarksOf(Scorebook& book) {
  std::vector<
      std::tuple<std::string, uint64_t, uint32_t, uint32_t, double, double>>
      marks;
  const auto standings = book.UpdateStandings(/*has_time=*/true);
  marks.reserve(standings->rows.size());
  for (const Row& row : standings->rows) {
    marks.emplace_back(row.entry->shown_name, row.games, row.rank,
                       row.worst_rank, row.solo.apples,
                       row.rating.elo.value_or(0));
  }
  return marks;
}

// A player. The prompt ones answer each turn at the next tick.
struct Person {
  Entrant entrant;
  bool is_prompt;
  int wakes_at = 0;  // It neither reads nor sends before this tick.
  int games_lost_asleep = 0;
};

// `Kind` is Ladder or SoloContest, and `Link` what joins a person to it.
template <typename Kind, typename Link>
class Simulation {
 public:
  // With threads, the bots think on real workers, and a viewer reads all the
  // time.
  Simulation(Settings settings, uint64_t seed, int threads)
      : random_(seed),
        chance_(seed + 1),
        has_threads_(threads > 0),
        workers_(threads) {
    settings.encoded = "unused";
    settings.move_timeout =
        std::chrono::duration_cast<std::chrono::milliseconds>(kTimeoutTicks *
                                                              TurnClock::kTick);
    settings.entries_per_day = 4;
    settings.closing_time = kTicks / 10 - random_.Below(kTicks / 50);
    record_.rules_version = settings.RulesVersion();
    record_.settings = std::move(settings);
    EXPECT_EQ(database_->AddContest(record_), absl::OkStatus());
    environment_.date = [this] { return tick_ / 10; };
    environment_.random = [this] { return chance_.Next(); };
    // Each user has two, and all ask for the same two names.
    for (int i = 0; i < 6; ++i) {
      const std::string owner =
          absl::StrCat("user", record_.settings.solo ? i : i / 2);
      people_.push_back(
          {{owner, owner, absl::StrCat("bot", i % 2)}, /*is_prompt=*/i < 3});
    }
    links_.resize(people_.size());
  }
  virtual ~Simulation() = default;

  void Run() {
    Start();
    decltype(MarksOf(book())) final_marks;
    for (; tick_ < kTicks && !testing::Test::HasFailure(); ++tick_) {
      if (OneIn(300)) Crash();
      // Now and then the server is suspended.
      environment_.clock.Advance(OneIn(40) ? std::chrono::seconds(3)
                                           : TurnClock::kTick);
      contest_->Tick();
      while (queue_.RunNext() || (!has_threads_ && workers_.RunNext()))
        continue;
      for (size_t i = 0; i < people_.size(); ++i) Act(people_[i], links_[i]);
      if (has_threads_) std::this_thread::yield();
      if (!book().overview().is_closed) continue;
      if (final_marks.empty()) final_marks = MarksOf(book());
      ASSERT_EQ(MarksOf(book()), final_marks);
      ASSERT_EQ(book().overview().live_games, 0);
    }
    Crash();
    EXPECT_EQ(MarksOf(book()), final_marks);
    CheckBooks();
    viewer_ = {};
    contest_.reset();
    while (workers_.RunNext()) continue;
    EXPECT_EQ(memory_.used(), 0);
  }

 protected:
  bool OneIn(uint32_t times) { return random_.Below(times) == 0; }
  Direction AnyMove() { return kDirections[random_.Below(4)]; }
  Scorebook& book() { return contest_->book(); }
  Kind& contest() { return *contest_; }
  Resources MakeResources() { return {environment_.workers, Lease(memory_)}; }
  bool IsAsleep(const Person& person) const { return tick_ < person.wakes_at; }
  bool IsPrompt(EntryId id) {
    const auto entry = book().RowOf(id)->entry;
    return std::ranges::any_of(people_, [&](const Person& person) {
      return person.is_prompt && person.entrant.owner == entry->owner &&
             person.entrant.name == entry->name;
    });
  }

 private:
  virtual absl::StatusOr<std::shared_ptr<Link>> Enter(const Person& person) = 0;
  // Reads and answers. Returns false once the call has ended.
  virtual bool Play(Person& person, Link& link) = 0;
  virtual void Leave(Link& link) = 0;
  virtual void CheckGame(const GameRecord& game) = 0;

  void Start() {
    record_.is_closed = database_->ReadContests()->front().is_closed;
    contest_ =
        *Kind::Open(*Scorebook::Open(record_, environment_), environment_);
    if (!has_threads_) return;
    viewer_ = std::jthread([&book = book()](const std::stop_token& stop) {
      for (; !stop.stop_requested();
           std::this_thread::sleep_for(std::chrono::microseconds(200))) {
        book.UpdateStandings(/*has_time=*/false);
        for (const auto& feed : book.LiveGames())
          feed->Read(0, 100).IgnoreError();
      }
    });
  }

  // Loses all but the database, and none of the marks.
  void Crash() {
    const auto marks = MarksOf(book());
    viewer_ = {};
    std::ranges::fill(links_, nullptr);
    contest_.reset();
    Start();
    EXPECT_EQ(MarksOf(book()), marks);
  }

  void Act(Person& person, std::shared_ptr<Link>& link) {
    if (link == nullptr || OneIn(400)) {
      if (!OneIn(10)) return;
      const auto marks = MarksOf(book());
      absl::StatusOr<std::shared_ptr<Link>> entered = Enter(person);
      if (!entered.ok()) {
        EXPECT_EQ(MarksOf(book()), marks) << "a refusal changed something";
        return;
      }
      link = *std::move(entered);
      person.wakes_at = 0;
    }
    if (!person.is_prompt && !IsAsleep(person) && OneIn(60)) {
      person.wakes_at =
          tick_ + static_cast<int>(random_.Below(30 * kTimeoutTicks));
      person.games_lost_asleep = 0;
    }
    if (!Play(person, *link) || (!person.is_prompt && OneIn(200)))
      Leave(*std::exchange(link, nullptr));
  }

  // The standings must be what the stored games say.
  void CheckBooks() {
    std::map<EntryId, uint64_t> games;
    const std::vector<GameRecord> stored = *book().ReadGames({});
    for (const GameRecord& game : stored) {
      for (const EntryId id :
           std::set(game.entries.begin(), game.entries.end()))
        ++games[id];
      CheckGame(game);
    }
    EXPECT_GE(stored.size(), 20);
    std::set<std::string> names;
    for (const Row& row : book().LastStandings()->rows) {
      EXPECT_TRUE(names.insert(row.entry->shown_name).second);
      EXPECT_EQ(row.games, games[row.entry->id]);
      const auto& [wins, draws, losses] = row.record;
      EXPECT_EQ(wins + draws + losses, record_.settings.ladder ? row.games : 0);
    }
  }

  Random random_;
  Random chance_;
  const bool has_threads_;
  int tick_ = 0;
  const Limits limits_;
  Quota memory_{{1 << 30, "bytes", ""}};
  const std::unique_ptr<ContestDatabase> database_ =
      *ContestDatabase::Open(nullptr);
  WorkerPool queue_{0};
  WorkerPool workers_;
  Environment environment_ = {limits_, memory_, *database_, queue_.AddShare(),
                              workers_.AddShare()};
  ContestRecord record_;
  std::shared_ptr<Kind> contest_;
  std::vector<Person> people_;
  std::vector<std::shared_ptr<Link>> links_;
  std::jthread viewer_;
};

class LadderSimulation : public Simulation<Ladder, Ladder::Player> {
 public:
  LadderSimulation(uint64_t seed, int threads)
      : Simulation({.name = "c",
                    .ladder = {{.width = 7,
                                .height = 7,
                                .seats = 2 + static_cast<uint32_t>(seed % 3)}},
                    .built_in = {"greedy"}},
                   seed, threads) {}

 private:
  absl::StatusOr<std::shared_ptr<Ladder::Player>> Enter(
      const Person& person) override {
    return contest().Join(person.entrant, std::nullopt, OneIn(2) ? 0 : 3,
                          MakeResources());
  }
  void Leave(Ladder::Player& player) override {
    contest().Leave(player, absl::OkStatus());
  }

  bool Play(Person& person, Ladder::Player& player) override {
    // Its machine may take in messages while it sleeps, as a proxy does.
    const bool is_asleep = IsAsleep(person);
    if (!is_asleep && player.is_silent) contest().Hear(player);
    while (const std::optional<Ladder::News> news =
               contest().TakeNews(player)) {
      if (news->result != nullptr) {
        EXPECT_TRUE(book().ReadReplay(news->result->id).ok())
            << "told before it was stored";
        if (is_asleep && player.is_silent) ++person.games_lost_asleep;
        EXPECT_LE(person.games_lost_asleep, 1);
      } else if (!is_asleep) {
        const TurnId id = {news->turn.game,
                           static_cast<uint32_t>(news->turn.seat)};
        const uint32_t turn = news->turn.scene->position.turn();
        // Repeated and stale answers must do no harm.
        for (const uint32_t answered : {turn, turn, turn / 2})
          EXPECT_EQ(contest().Take(player, id, answered, {.move = AnyMove()}),
                    absl::OkStatus());
      }
    }
    return !player.ending.has_value();
  }

  void CheckGame(const GameRecord& game) override {
    std::set<std::string> owners;
    for (size_t seat = 0; seat < game.seats.size(); ++seat) {
      const std::string owner = book().RowOf(game.entries[seat])->entry->owner;
      EXPECT_TRUE(owner.empty() || owners.insert(owner).second);
      EXPECT_FALSE(IsPrompt(game.entries[seat]) &&
                   game.seats[seat].missed.late > 0);
    }
  }
};

Setup SmallBoard() {
  Setup setup;
  setup.rules.width = setup.rules.height = 6;
  return setup;
}

class SoloSimulation : public Simulation<SoloContest, Attempt> {
 public:
  SoloSimulation(uint64_t seed, int threads)
      : Simulation({.name = "c",
                    .solo = SmallBoard(),
                    .games = kSoloGames,
                    .built_in = {"greedy"}},
                   seed, threads) {}

 private:
  absl::StatusOr<std::shared_ptr<Attempt>> Enter(
      const Person& person) override {
    EntryId& latest = latest_[person.entrant.owner];
    auto attempt = contest().Submit(person.entrant, OneIn(2) ? latest : 0,
                                    std::nullopt, 1, MakeResources());
    if (!attempt.ok()) return attempt;
    latest = (*attempt)->entry_id();
    unanswered_[latest].clear();
    return attempt;
  }
  void Leave(Attempt& attempt) override {
    attempt.End(absl::OkStatus(), /*loses_open_games=*/true);
  }

  bool Play(Person& person, Attempt& attempt) override {
    std::vector<uint64_t>& unanswered = unanswered_[attempt.entry_id()];
    if (!IsAsleep(person) && !unanswered.empty()) {
      attempt.Hear();
      // The game may have timed out by now, or be about to.
      for (const uint64_t game : std::exchange(unanswered, {}))
        EXPECT_EQ(attempt.Take(game, {.moves = {AnyMove()}}), absl::OkStatus());
    }
    const auto note = [&](const CustomRun::Turn& turn) {
      if (!turn.game.is_over()) unanswered.push_back(turn.id.game);
      if (turn.game.score().outcome == Outcome::kTimeout && IsAsleep(person))
        ++person.games_lost_asleep;
      EXPECT_LE(person.games_lost_asleep, 1);
    };
    const absl::StatusOr<Attempt::Progress> progress =
        attempt.Advance(note, [] { return false; });
    return progress.ok() && !progress->has_ended;
  }

  void CheckGame(const GameRecord& game) override {
    const EntryId id = game.entries.front();
    EXPECT_LT(game.number, kSoloGames);
    EXPECT_EQ(game.seed, book().RowOf(id)->entry->Seed(game.number));
    EXPECT_FALSE(IsPrompt(id) && game.score.outcome == Outcome::kTimeout);
  }

  std::map<std::string, EntryId> latest_;
  std::map<EntryId, std::vector<uint64_t>> unanswered_;
};

// The number of worker threads.
class SimulatedContestTest : public testing::TestWithParam<int> {};

TEST_P(SimulatedContestTest, ALadderKeepsItsPromises) {
  for (uint64_t seed = 0; seed < kSeeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    LadderSimulation(seed, GetParam()).Run();
  }
}

TEST_P(SimulatedContestTest, ASoloContestKeepsItsPromises) {
  for (uint64_t seed = 0; seed < kSeeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    SoloSimulation(seed, GetParam()).Run();
  }
}

INSTANTIATE_TEST_SUITE_P(Threads, SimulatedContestTest, testing::Values(0, 2));

}  // namespace
}  // namespace snakepit::contests
