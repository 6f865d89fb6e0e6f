#include "server/app/server_state.h"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <fstream>
#include <utility>

#include "absl/memory/memory.h"
#include "server/access/token_file.h"
#include "server/api/contests/contest_settings.h"
#include "server/api/sessions/stored_rules.h"
#include "server/base/addresses.h"
#include "server/base/errors.h"
#include "server/base/log.h"
#include "server/base/status_macros.h"
#include "server/sessions/restore.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace snakepit {
namespace {

constexpr std::chrono::seconds kHousekeepingInterval(1);

double ResidentBytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// Without this, the allocator keeps the memory of a burst of calls for ever.
void ReturnFreeMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace

absl::StatusOr<std::unique_ptr<ServerState>> ServerState::Start(
    const ServerOptions& options) {
  std::unique_ptr<DataFolder> data_folder;
  std::unique_ptr<SessionDatabase> database;
  if (!options.data_dir.empty()) {
    ASSIGN_OR_RETURN(data_folder, DataFolder::Lock(options.data_dir));
    ASSIGN_OR_RETURN(database, SessionDatabase::Open(*data_folder));
  }
  auto state = absl::WrapUnique(
      new ServerState(options, std::move(data_folder), std::move(database)));
  RETURN_IF_ERROR(state->LoadTokens());
  RETURN_IF_ERROR(state->CheckOrganizers());
  if (state->database_ != nullptr) {
    RETURN_IF_ERROR(InField(
        "cannot read the database in " + options.data_dir,
        RestoreSessions(*state->database_, DecodeStoredRules, state->limits_,
                        state->accounts_, state->sessions_)));
  }
  RETURN_IF_ERROR(
      state->contests_.Start(state->pool_.AddShare(), DecodeContestSettings));
  state->RegisterMetrics();
  state->housekeeper_ =
      std::jthread([&state = *state](const std::stop_token& stop) {
        state.RunHousekeeping(stop);
      });
  return state;
}

ServerState::ServerState(const ServerOptions& options,
                         std::unique_ptr<DataFolder> data_folder,
                         std::unique_ptr<SessionDatabase> database)
    : limits_(options.limits),
      token_file_(options.tokens),
      accounts_(limits_, options.organizers, IsLocal(options.listen)),
      data_folder_(std::move(data_folder)),
      database_(std::move(database)),
      sessions_(
          {.idle_timeout = std::chrono::seconds(limits_.session_idle_seconds),
           .database = database_.get()}),
      contests_(limits_, accounts_.QuotasOf("").memory, data_folder_.get()),
      pool_(options.threads) {}

ServerState::~ServerState() {
  metrics_.StopExposing();
  contests_.Stop();
}

absl::Status ServerState::LoadTokens() {
  if (token_file_.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto entries, ReadTokenFile(token_file_));
  accounts_.SetTokens(entries);
  gate_.EndCallsOfRemovedTokens();
  Log(Severity::kInfo, "tokens_loaded", {{"tokens", entries.size()}});
  return absl::OkStatus();
}

void ServerState::RegisterMetrics() {
  const auto add_quota = [&](const std::string& name, const std::string& help,
                             const Quota& quota) {
    metrics_.AddReading(name, help, [&quota] { return quota.used(); });
    metrics_.AddReading(name + "_limit", "The limit on " + name, [&quota] {
      return quota.limit().amount * quota.limit().unit;
    });
  };
  const Quotas& whole = accounts_.whole();
  add_quota("snakepit_sessions", "Sessions held", whole.sessions);
  add_quota("snakepit_open_calls", "Unary calls under way", whole.calls);
  add_quota("snakepit_open_streams", "Streaming calls open", whole.streams);
  add_quota("snakepit_trainings", "Train calls open", whole.trainings);
  add_quota("snakepit_reserved_bytes",
            "Memory set aside for sessions and calls", whole.memory);
  metrics_.AddReading("snakepit_workers", "Worker threads",
                      [this] { return pool_.size(); });
  metrics_.AddReading("snakepit_waiting_tasks", "Tasks that wait for a worker",
                      [this] { return pool_.waiting(); });
  metrics_.AddReading("snakepit_database_failures_total",
                      "Changes that could not be stored", [this] {
                        return contests_.failed_changes() +
                               (database_ ? database_->failed_changes() : 0);
                      });
  metrics_.AddReading("snakepit_database_syncs_total",
                      "Times that new changes were synced to the disk",
                      [this] { return database_ ? database_->syncs() : 0; });
  metrics_.AddReading("snakepit_dropped_log_lines_total",
                      "Log lines that found no room", DroppedLogLines);
  metrics_.AddReading("process_resident_memory_bytes", "Resident memory",
                      ResidentBytes);
}

void ServerState::RunHousekeeping(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any timer;
  double trimmed_bytes = ResidentBytes();
  while (!timer.wait_for(lock, stop, kHousekeepingInterval,
                         [&] { return stop.stop_requested(); })) {
    pool_.set_gives_way(false);
    sessions_.RemoveIdle();
    if (gate_.open_calls() == 0 &&
        ResidentBytes() > trimmed_bytes + 4 * kMebibyte) {
      ReturnFreeMemory();
      trimmed_bytes = ResidentBytes();
    }
  }
}

}  // namespace snakepit
