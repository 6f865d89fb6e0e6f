// What the simulations of contests share: the clock, the people, the crashes
// and the corrections, and the check of the books against the stored games.

#ifndef SNAKEPIT_TESTS_SERVER_CONTESTS_SIMULATION_H_
#define SNAKEPIT_TESTS_SERVER_CONTESTS_SIMULATION_H_

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "server/common/random.h"
#include "server/contests/contest.h"

namespace snakepit::contests {

inline constexpr int kTicks = 1500;
inline constexpr int kTimeoutTicks = 10;
// A final must be over by then.
inline constexpr int kMostTicks = 30'000;

// What must not change by a crash or a refusal, or by itself after the end.
inline auto MarksOf(Scorebook& book) {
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
  for (const FinalStandings& final : standings->finals) {
    for (const Row& row : final.rows) {
      marks.emplace_back(row.entry->shown_name, row.games, row.rank,
                         row.final->forfeits, row.final->points(), 0);
    }
  }
  return marks;
}

// A player. The prompt ones answer each turn at the next tick.
struct Person {
  Entrant entrant;
  bool is_prompt;
  int wakes_at = 0;  // It neither reads nor sends before this tick.
  int games_lost_asleep = 0;
  bool stays_away = false;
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
    Terms& terms = record_.terms = {.name = "c", .encoded = "unused"};
    terms.move_timeout = std::chrono::duration_cast<std::chrono::milliseconds>(
        kTimeoutTicks * TurnClock::kTick);
    terms.entries_per_day = 4;
    terms.closing_time = kTicks / 10 - random_.Below(kTicks / 50);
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

  void Run(bool with_corrections) {
    Start();
    decltype(MarksOf(book())) final_marks;
    for (; (tick_ < kTicks || !IsOver()) && !testing::Test::HasFailure();
         ++tick_) {
      ASSERT_LT(tick_, kMostTicks);
      if (with_corrections && OneIn(50)) {
        Correct();
        final_marks.clear();
      }
      Organize(tick_);
      if (OneIn(300)) Crash();
      // Now and then the server is suspended.
      environment_.clock.Advance(OneIn(40) ? std::chrono::seconds(3)
                                           : TurnClock::kTick);
      contest_->Tick();
      while (queue_.RunNext() || (!has_threads_ && workers_.RunNext()))
        continue;
      for (size_t i = 0; i < people_.size(); ++i) Behave(people_[i], links_[i]);
      if (has_threads_) std::this_thread::yield();
      if (!IsOver()) {
        final_marks.clear();
        continue;
      }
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
  std::vector<Person>& people() { return people_; }
  bool IsOver() {
    return book().overview().is_closed && !book().RunningFinal();
  }
  bool WasEverRemoved(EntryId id) const { return ever_removed_.contains(id); }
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
  virtual void Organize(int /*tick*/) {}
  virtual void CheckFinals(const std::vector<GameRecord>& /*stored*/) {}

  // Some of these are refused, and some change nothing.
  Correction AnyCorrection() {
    const EntryId id = random_.Below(9);
    if (OneIn(4)) return Renaming{id, absl::StrCat("bot", random_.Below(4))};
    if (OneIn(3)) return Removal{id, /*undo=*/!OneIn(4)};
    if (OneIn(2))
      return Bar{absl::StrCat("USER", random_.Below(4)), /*undo=*/!OneIn(5)};
    NewTerms wanted = {*book().terms(), /*reopens=*/tick_ < kTicks};
    wanted.terms.one_entry_each = OneIn(4);
    if (wanted.reopens)
      wanted.terms.closing_time = tick_ / 10 + 1 + random_.Below(40);
    return wanted;
  }

  void Correct() {
    // A correction begins with a tick, in which games may end.
    contest_->Tick();
    const auto marks = MarksOf(book());
    const Overview before = book().overview();
    const size_t acts = book().ReadActs()->size();
    const absl::StatusOr<Act> act =
        contest_->Correct("teacher", AnyCorrection());
    const bool has_changed = act.ok() && !act->description.empty();
    EXPECT_EQ(book().ReadActs()->size(), acts + (has_changed ? 1 : 0));
    EXPECT_TRUE(has_changed || book().overview().games > before.games ||
                MarksOf(book()) == marks);
    for (EntryId id = 1; book().RowOf(id).ok(); ++id) {
      if (!book().RowOf(id)->is_removed) continue;
      ever_removed_.insert(id);
      EXPECT_FALSE(book().RowOf(id)->is_active);
    }
  }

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
    // Only the layer above can decode the stored ones.
    record_.terms = *book().terms();
    viewer_ = {};
    std::ranges::fill(links_, nullptr);
    contest_.reset();
    Start();
    EXPECT_EQ(MarksOf(book()), marks);
  }

  void Behave(Person& person, std::shared_ptr<Link>& link) {
    if (person.stays_away) {
      if (link != nullptr) Leave(*std::exchange(link, nullptr));
      return;
    }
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
      const bool counts = game.final == 0 &&
                          std::ranges::none_of(game.entries, [&](EntryId id) {
                            return book().RowOf(id)->is_removed;
                          });
      for (const EntryId id :
           std::set(game.entries.begin(), game.entries.end()))
        games[id] += counts ? 1 : 0;
      CheckGame(game);
    }
    CheckFinals(stored);
    EXPECT_GE(stored.size(), 20);
    std::set<std::string> names;
    std::set<std::string> owners;
    for (const Row& row : book().LastStandings()->rows) {
      EXPECT_TRUE(names.insert(row.entry->shown_name).second);
      EXPECT_FALSE(row.is_removed);
      const std::string& owner = row.entry->owner;
      EXPECT_TRUE(owners.insert(owner).second || owner.empty() ||
                  (record_.settings.ladder && !record_.terms.one_entry_each));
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
  std::set<EntryId> ever_removed_;
  std::jthread viewer_;
};

}  // namespace snakepit::contests

#endif  // SNAKEPIT_TESTS_SERVER_CONTESTS_SIMULATION_H_
