// The files that the server's flags name. Errors are INVALID_ARGUMENT, name the
// flag and the file, and never quote its content.

#ifndef SNAKEPIT_SERVER_RPC_SETTING_FILES_H_
#define SNAKEPIT_SERVER_RPC_SETTING_FILES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/rpc/token_file.h"

namespace snakepit {

absl::StatusOr<std::vector<TokenEntry>> ReadTokenFile(const std::string& path);

struct TlsFiles {
  std::string certificates;
  std::string key;
};

// Checks that both are PEM and belong together, which gRPC reports obscurely.
absl::StatusOr<TlsFiles> ReadTlsFiles(const std::string& certificate_path,
                                      const std::string& key_path);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RPC_SETTING_FILES_H_
