#include "server/contests/matchmaker.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

namespace snakepit::contests {
namespace {

constexpr TurnClock::Duration kLeastPatience = std::chrono::milliseconds(20);
constexpr TurnClock::Duration kMostPatience = std::chrono::seconds(10);

}  // namespace

uint64_t Matchmaker::Member::Since(EntryId other) const {
  return other >= last_met.size() || last_met[other] == 0
             ? std::numeric_limits<uint64_t>::max()
             : meetings - last_met[other];
}

Matchmaker::Matchmaker(uint32_t seats, const std::vector<EntryId>& built_in,
                       uint64_t seed)
    : seats_(seats), random_(seed) {
  for (const EntryId id : built_in) AddBuiltIn(id);
}

void Matchmaker::AddBuiltIn(EntryId id) {
  members_[id].id = id;
  members_[id].state = State::kBuiltIn;
}

void Matchmaker::Arrive(EntryId id, const std::string& owner,
                        TurnClock::Time now) {
  Member& member = members_[id];
  member.id = id;
  member.owner = owner;
  member.state = State::kFree;
  member.is_answering = false;
  member.since = now;
}

void Matchmaker::Depart(EntryId id) { members_.at(id).state = State::kAway; }

void Matchmaker::Free(EntryId id, TurnClock::Time now,
                      TurnClock::Duration rest) {
  Member& member = members_.at(id);
  member.patience =
      std::clamp(now - member.since, kLeastPatience, kMostPatience);
  member.state = State::kFree;
  member.since = now;
  member.rested = now + rest;
}

void Matchmaker::SetAnswering(EntryId id, bool is_answering) {
  members_.at(id).is_answering = is_answering;
}

std::vector<std::vector<EntryId>> Matchmaker::Pair(TurnClock::Time now,
                                                   int house_games) {
  std::vector<Member*> waiting;
  for (auto& [id, member] : members_) {
    if (member.state == State::kFree && member.rested <= now)
      waiting.push_back(&member);
  }
  std::ranges::stable_sort(waiting, {}, &Member::since);
  std::vector<std::vector<EntryId>> games;
  for (Member* const player : waiting) {
    if (player->state != State::kFree) continue;
    std::vector<Member*> members =
        ChooseOpponents(*player, now, house_games > 0);
    if (members.empty()) continue;
    if (std::ranges::count(members, State::kBuiltIn, &Member::state) > 0)
      --house_games;
    members.push_back(player);
    games.push_back(Seat(std::move(members), now));
  }
  return games;
}

std::vector<Matchmaker::Member*> Matchmaker::ChooseOpponents(
    const Member& player, TurnClock::Time now, bool has_house) {
  // With a random number, which breaks ties.
  std::vector<std::tuple<uint64_t, uint64_t, Member*>> available;
  std::optional<uint64_t> best_to_wait_for;
  uint64_t opponents = 0;
  for (auto& [id, other] : members_) {
    if (other.state == State::kAway || other.owner == player.owner) continue;
    if (other.state == State::kBuiltIn && !has_house) continue;
    ++opponents;
    if (other.state != State::kBusy) {
      available.emplace_back(player.Since(id), random_.Next(), &other);
    } else if (other.is_answering) {
      best_to_wait_for = std::max(best_to_wait_for, {player.Since(id)});
    }
  }
  std::ranges::sort(available, std::ranges::greater());
  const bool may_wait =
      best_to_wait_for.has_value() && now - player.since < player.patience;
  // The meetings between two with the same opponent, if all took turns.
  const uint64_t round = opponents - std::min<uint64_t>(opponents, seats_ - 1);

  std::vector<Member*> chosen;
  for (const auto& [since, tie_break, other] : available) {
    if (chosen.size() == seats_ - 1) break;
    const bool is_built_in = other->state == State::kBuiltIn;
    if (!is_built_in &&
        std::ranges::count(chosen, other->owner, &Member::owner) > 0) {
      continue;
    }
    const bool is_due = since >= (is_built_in ? round : round / 2);
    if (!is_due && may_wait && *best_to_wait_for > since) return {};
    chosen.push_back(other);
  }
  if (chosen.size() < seats_ - 1 && (may_wait || !has_house)) return {};
  for (size_t i = 0; chosen.size() < seats_ - 1; ++i) {
    if (Member* const other = chosen[i]; other->state == State::kBuiltIn)
      chosen.push_back(other);
  }
  return chosen;
}

std::vector<EntryId> Matchmaker::Seat(std::vector<Member*> members,
                                      TurnClock::Time now) {
  for (size_t i = members.size() - 1; i > 0; --i)
    std::swap(members[i], members[random_.Below(i + 1)]);
  std::vector<EntryId> seating;
  seating.reserve(members.size());
  for (Member* const member : members) {
    seating.push_back(member->id);
    if (member->state == State::kBuiltIn) continue;
    member->state = State::kBusy;
    member->since = now;
    member->last_met.resize(members_.rbegin()->first + 1);
    for (const Member* const other : members)
      if (other != member) member->last_met[other->id] = ++member->meetings;
  }
  return seating;
}

}  // namespace snakepit::contests
