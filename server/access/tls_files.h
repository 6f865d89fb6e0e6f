// The server's certificate and key, which all its encrypted listeners share.

#ifndef SNAKEPIT_SERVER_ACCESS_TLS_FILES_H_
#define SNAKEPIT_SERVER_ACCESS_TLS_FILES_H_

#include <string>

#include "absl/status/statusor.h"

namespace snakepit {

// The content of the two files, as PEM.
struct TlsFiles {
  std::string certificates;
  std::string key;
};

// Reads the files of --tls-cert and --tls-key, and checks that both are PEM and
// belong together, which gRPC reports obscurely. Errors are as
// ReadSettingFile's.
absl::StatusOr<TlsFiles> ReadTlsFiles(const std::string& certificate_path,
                                      const std::string& key_path);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_ACCESS_TLS_FILES_H_
