// A web page as one file, which needs no other. It holds the same messages that
// a served page is sent, which pages.proto documents.

#ifndef SNAKEPIT_CLIENT_CLI_PAGES_SAVED_PAGE_H_
#define SNAKEPIT_CLIENT_CLI_PAGES_SAVED_PAGE_H_

#include <string>

#include "absl/status/status.h"
#include "google/protobuf/io/gzip_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "snakepit/pages/v1/pages.pb.h"

namespace snakepit::cli {

class SavedPage {
 public:
  // A page takes either the pieces of one game, or one report.
  void Add(const pages::v1::ViewGameResponse& piece);
  void Add(const pages::v1::Report& report);

  // Replaces an earlier page, but no other file.
  absl::Status Save(const std::string& path) &&;

 private:
  void AddLine(const google::protobuf::Message& message, const char* page);

  const char* page_ = nullptr;
  absl::Status status_;
  // Lines of JSON, of which gzip leaves about a byte for each step of a game.
  std::string data_;
  google::protobuf::io::StringOutputStream sink_{&data_};
  google::protobuf::io::GzipOutputStream gzip_{&sink_};
};

}  // namespace snakepit::cli

#endif  // SNAKEPIT_CLIENT_CLI_PAGES_SAVED_PAGE_H_
