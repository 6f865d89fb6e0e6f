#include "client/cpp/identity.h"

#include <cstdlib>
#include <fstream>
#include <random>

#include "absl/strings/str_cat.h"

namespace snakepit::client {

std::string UserIdentity() {
  const char* const home = std::getenv("HOME");
  const std::string path =
      home == nullptr ? "" : absl::StrCat(home, "/.snakepit-identity");
  std::string identity;
  if (std::ifstream(path) >> identity) return identity;
  std::random_device random;
  const std::string fresh = absl::StrCat(random(), random(), random());
  // If several programs do this at once, they all take the first line.
  std::ofstream(path, std::ios::app) << fresh + '\n';
  return std::ifstream(path) >> identity ? identity : fresh;
}

}  // namespace snakepit::client
