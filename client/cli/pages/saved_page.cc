#include "client/cli/pages/saved_page.h"

#include <cassert>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "client/cli/files/stored_files.h"
#include "client/cpp/base/status_macros.h"
#include "client/cpp/base/text_file.h"
#include "client/web/files.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/util/json_util.h"

namespace snakepit::cli {

void SavedPage::Add(const pages::v1::ViewGameResponse& piece) {
  AddLine(piece, web::kSavedGamePage);
}

void SavedPage::Add(const pages::v1::Report& report) {
  AddLine(report, web::kSavedReportPage);
}

void SavedPage::AddLine(const google::protobuf::Message& message,
                        const char* page) {
  assert(page_ == nullptr || page_ == page);
  page_ = page;
  std::string json;
  if (!google::protobuf::util::MessageToJsonString(message, &json).ok())
    status_ = absl::InternalError("cannot write the page's data as JSON");
  google::protobuf::io::CodedOutputStream(&gzip_).WriteString(json + "\n");
}

absl::Status SavedPage::Save(const std::string& path) && {
  RETURN_IF_ERROR(status_);
  // Again, since another output may have named the same file.
  RETURN_IF_ERROR(CheckPagePath(path));
  gzip_.Close();
  return client::WriteFile(
      path,
      absl::StrReplaceAll(page_, {{"{{data}}", absl::Base64Escape(data_)}}));
}

}  // namespace snakepit::cli
