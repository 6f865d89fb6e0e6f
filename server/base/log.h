// The server's log: one JSON object a line, on standard error. Thread-safe.

#ifndef SNAKEPIT_SERVER_BASE_LOG_H_
#define SNAKEPIT_SERVER_BASE_LOG_H_

#include <cstdint>
#include <initializer_list>
#include <variant>

#include "absl/strings/string_view.h"

namespace snakepit {

enum class Severity : uint8_t { kDebug, kInfo, kWarning, kError };

// One key of a line's JSON object, and its value.
struct LogField {
  const char* key;
  std::variant<absl::string_view, uint64_t, double> value;
};

// From now on, lines that are less severe than this are not written.
void SetLeastSeverity(Severity severity);

// Writes one line. It never waits for whoever reads the log: if the pipe is
// full, the line is dropped and counted.
void Log(Severity severity, const char* event,
         std::initializer_list<LogField> fields = {});

// Returns how many lines Log has dropped.
uint64_t DroppedLogLines();

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_LOG_H_
