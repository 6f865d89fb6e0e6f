#include "client/cpp/runs/resuming.h"

#include "absl/strings/str_cat.h"
#include "client/cpp/connection.h"
#include "client/cpp/formats/json_values.h"

namespace snakepit::client {

void Spool::Add(const google::protobuf::Message& request) {
  if (!is_whole()) return;
  const std::string bytes = request.SerializeAsString();
  const size_t size = bytes.size();
  if (std::fseek(file_.get(), 0, SEEK_END) != 0 ||
      std::fwrite(&size, sizeof(size), 1, file_.get()) != 1 ||
      std::fwrite(bytes.data(), 1, size, file_.get()) != size ||
      std::fflush(file_.get()) != 0) {
    file_.reset();
  }
}

bool Spool::ReadNext(google::protobuf::Message& request) const {
  size_t size = 0;
  if (std::fread(&size, sizeof(size), 1, file_.get()) != 1) return false;
  std::string bytes(size, '\0');
  return std::fread(bytes.data(), 1, size, file_.get()) == size &&
         request.ParseFromString(bytes);
}

absl::Status LostSpoolError() {
  return absl::DataLossError(
      "cannot sum up the resumed run: its temporary file is lost");
}

bool MayComeBack(const Connection& connection) {
  return connection.private_server == nullptr &&
         connection.options.resume_timeout.count() > 0;
}

void SumUpAnywhere(
    const Connection& connection,
    const std::function<absl::Status(const Connection&)>& sum_up) {
  if (!absl::IsUnavailable(sum_up(connection))) return;
  const auto local = OpenConnection(
      {.server_binary = connection.options.server_binary, .server_threads = 1});
  if (local.ok()) sum_up(**local).IgnoreError();
}

absl::Status CheckSameRun(const std::string& earlier,
                          const std::string& later) {
  const Json changes = Json::diff(Json::parse(earlier), Json::parse(later));
  for (const Json& change : changes) {
    const std::string path = change["path"];
    if (path == "/server_version" || path == "/name") continue;
    return absl::AbortedError(
        absl::StrCat("cannot resume the run: it had another ", path.substr(1),
                     ". It needs the same bots, rules and seeds, and the same "
                     "revision of each"));
  }
  return absl::OkStatus();
}

absl::Status CheckSameSeeds(const std::vector<uint64_t>& played,
                            const v1::Seeds& seeds) {
  v1::Seeds given = seeds;
  if (seeds.ByteSizeLong() == 0) {
    given.add_ranges()->set_first(1);
    given.mutable_ranges(0)->set_last(UINT64_MAX);
  }
  auto next = played.begin();
  for (const v1::SeedRange& range : given.ranges()) {
    for (uint64_t seed = range.first(); next != played.end(); ++seed) {
      if (*next++ != seed)
        return absl::AbortedError("cannot resume the run: it had other seeds");
      if (seed >= range.last()) break;
    }
  }
  return absl::OkStatus();
}

}  // namespace snakepit::client
