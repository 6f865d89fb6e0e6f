#include "client/cpp/formats/layout.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <mutex>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "file_layouts.h"

namespace snakepit::client {
namespace {

using google::protobuf::Descriptor;
using Words = std::vector<std::string>;

// Returns the words of a layout's heading, and then those of each key.
std::vector<Words> LinesOfLayout(const std::string& name) {
  std::vector<Words> lines;
  bool is_wanted = false;
  for (const auto line :
       absl::StrSplit(kFileLayouts, '\n', absl::SkipEmpty())) {
    const Words words = absl::StrSplit(line, ' ', absl::SkipEmpty());
    if (line.front() != ' ') is_wanted = words.front() == name;
    if (is_wanted) lines.push_back(words);
  }
  if (lines.empty()) lines.push_back({name});
  if (lines.size() == 1) lines.push_back({"*"});
  return lines;
}

// Returns the path of a key's field, or that of the message for a *.
std::vector<Layout::Step> PathOf(const Words& line, const Descriptor* message) {
  absl::string_view names = line.front() == "*" ? "" : line.front().c_str();
  for (absl::string_view word : line) {
    if (absl::ConsumePrefix(&word, "from=")) names = word;
  }
  std::vector<Layout::Step> path;
  for (const auto name : absl::StrSplit(names, '.', absl::SkipEmpty())) {
    const Field* const field = message->FindFieldByName(std::string(name));
    assert(field != nullptr);
    path.push_back({field, google::protobuf::MessageFactory::generated_factory()
                               ->GetPrototype(message)
                               ->GetReflection()});
    message = field->message_type();
  }
  return path;
}

Layout::Key MakeKey(const Words& line, const Descriptor* message) {
  const auto has = [&](const char* word) {
    return std::find(line.begin() + 1, line.end(), word) != line.end();
  };
  Layout::Key key = {.name = line.front(),
                     .path = PathOf(line, message),
                     .is_sparse = has("sparse"),
                     .is_on_request = has("on_request"),
                     .is_digits = has("digits"),
                     .is_signed = has("signed"),
                     .is_nonzero = has("nonzero"),
                     .is_moves = has("moves")};
  key.is_optional = has("optional") || key.is_sparse || key.is_on_request;
  const Field& field = *key.path.back().field;
  if (field.message_type() != nullptr)
    key.inner = &LayoutOf(field.message_type());
  const google::protobuf::EnumDescriptor* const values = field.enum_type();
  for (int i = 0; values != nullptr && i < values->value_count(); ++i) {
    assert(values->value(i)->number() == i);
    const size_t prefix = values->value(0)->name().rfind('_') + 1;
    key.words.push_back(
        absl::AsciiStrToLower(values->value(i)->name().substr(prefix)));
    if (has("dashes")) std::ranges::replace(key.words.back(), '_', '-');
  }
  return key;
}

Layout MakeLayout(const Descriptor* message, const std::string& name) {
  std::vector<Words> lines = LinesOfLayout(name);
  Layout layout;
  if (lines[0].back() == "list") layout.shape = Layout::Shape::kList;
  if (lines[0].back() == "bare") layout.shape = Layout::Shape::kBare;
  if (lines[0].back() == "named") layout.shape = Layout::Shape::kNamed;
  lines.erase(lines.begin());
  std::set<const Field*> named;
  for (const Words& line : lines) {
    for (const Layout::Step step : PathOf(line, message))
      named.insert(step.field);
  }
  for (const Words& line : lines) {
    if (line.front() != "*") {
      layout.keys.push_back(MakeKey(line, message));
      continue;
    }
    const std::vector<Layout::Step> path = PathOf(line, message);
    const Descriptor* const holder =
        path.empty() ? message : path.back().field->message_type();
    const std::string from = path.empty() ? "from=" : line.back() + ".";
    for (int i = 0; i < holder->field_count(); ++i) {
      if (named.contains(holder->field(i))) continue;
      const std::string field(holder->field(i)->name());
      layout.keys.push_back(
          MakeKey({field, from + field, "optional"}, message));
    }
  }
  return layout;
}

}  // namespace

const Layout& LayoutOf(const Descriptor* message, const std::string& name) {
  if (name.empty()) return LayoutOf(message, std::string(message->name()));
  // Making a layout asks for those of its fields.
  static std::recursive_mutex mutex;
  static auto* const kLayouts = new std::map<std::string, Layout>;
  const std::lock_guard lock(mutex);
  if (const auto made = kLayouts->find(name); made != kLayouts->end())
    return made->second;
  return kLayouts->emplace(name, MakeLayout(message, name)).first->second;
}

}  // namespace snakepit::client
