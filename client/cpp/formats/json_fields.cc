#include "client/cpp/formats/json_fields.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cpp/base/text.h"

namespace snakepit::client {
namespace {

using nlohmann::json;

const json& Null() {
  static const json kNull;
  return kNull;
}

}  // namespace

json ParseJson(absl::string_view text) {
  return json::parse(text.begin(), text.end(), nullptr,
                     /*allow_exceptions=*/false);
}

void Fields::Fail(const std::string& what) const {
  if (fault_.empty()) fault_ = what;
}

void Fields::FailAt(const char* key, const std::string& what) const {
  Fail(absl::StrCat("\"", path_, key, "\" ", what));
}

void Fields::CheckHeader(const std::string& type, const std::string& kind,
                         uint64_t version) const {
  if (Word("type") != type) {
    Fail(absl::StrCat("its type is ", Quoted(Word("type")), ", not \"", type,
                      "\""));
  }
  if (const std::string found = Has("kind") ? Word("kind") : kSoloKind;
      found != kind) {
    Fail(absl::StrCat("its games are of the kind ", Quoted(found), ", not \"",
                      kind, "\""));
  }
  if (const uint64_t found = Number("format_version"); found != version) {
    Fail(absl::StrCat("its format_version is ", found,
                      ", but this release reads only ", version));
  }
}

Fields Fields::Object(const char* key) const {
  return {Expect(key, At(key).is_object(), "an object"), fault_};
}

Fields Fields::Nested(const char* key) const {
  return {Expect(key, At(key).is_object(), "an object"), fault_,
          absl::StrCat(path_, key, ".")};
}

std::vector<Fields> Fields::Objects(const char* key) const {
  std::vector<Fields> items;
  for (const json& item : List(key)) {
    const std::string name = absl::StrCat(key, "[", items.size(), "]");
    if (!item.is_object() && !item.is_null())
      FailAt(name.c_str(), "is not an object");
    items.emplace_back(item, fault_, absl::StrCat(path_, name, "."));
  }
  return items;
}

double Fields::Decimal(const char* key) const {
  return Expect(key, At(key).is_number(), "a number").is_number()
             ? At(key).get<double>()
             : 0;
}

bool Fields::Boolean(const char* key) const {
  return Expect(key, At(key).is_boolean(), "true or false") == true;
}

std::string Fields::Text(const char* key) const {
  return Expect(key, At(key).is_string(), "a string").is_string()
             ? At(key).get<std::string>()
             : "";
}

std::string Fields::Word(const char* key) const {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(Text(key)));
}

uint64_t Fields::Seed() const {
  uint64_t seed = 0;
  if (At("seed").is_number()) return Number("seed");
  Expect("seed", absl::SimpleAtoi(Text("seed"), &seed),
         "a whole number in range");
  return seed;
}

std::string Fields::Moves(const char* key) const {
  std::string moves = absl::AsciiStrToUpper(Text(key));
  std::erase_if(moves, [](char letter) { return absl::ascii_isspace(letter); });
  if (const size_t bad = moves.find_first_not_of("URDL");
      bad != std::string::npos) {
    Fail(absl::StrCat("move ", bad + 1, " of \"", key, "\" is ",
                      Quoted(moves.substr(bad, 1)), ", not U, R, D or L"));
  }
  return moves;
}

const json& Fields::List(const char* key) const {
  return Expect(key, At(key).is_array(), "a list");
}

void Fields::ReadCells(
    const json& list,
    google::protobuf::RepeatedPtrField<v1::Point>* points) const {
  const auto is_coordinate = [](const json& value) {
    return value.is_number_unsigned() && value < 1 << 30;
  };
  for (const json& cell : list) {
    if (!cell.is_array() || cell.size() != 2 || !is_coordinate(cell[0]) ||
        !is_coordinate(cell[1])) {
      Fail("a cell is not [x, y]");
      return;
    }
    v1::Point* const point = points->Add();
    point->set_x(cell[0]);
    point->set_y(cell[1]);
  }
}

json Fields::Column(size_t index) const {
  json column = json::object();
  for (const auto& [key, list] : object_.items()) {
    // Copying a value recurses into it, so deep ones are left out.
    if (list.is_array() && index < list.size() && list[index].is_primitive())
      column[key] = list[index];
  }
  return column;
}

const json& Fields::At(const char* key) const {
  const auto found = object_.find(key);
  return found == object_.end() ? Null() : *found;
}

const json& Fields::Expect(const char* key, bool holds,
                           const char* kind) const {
  if (holds) return At(key);
  FailAt(key, Has(key) ? absl::StrCat("is not ", kind) : "is missing");
  return Null();
}

absl::Status ReadResultLines(const std::string& name, const std::string& text,
                             const std::function<void(const Fields&)>& read,
                             const std::function<void()>& on_cut_off) {
  size_t number = 0;
  bool is_first = true;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const json object = ParseJson(line);
    if (!std::exchange(is_first, false) && object.is_discarded() &&
        line.end() == text.data() + text.size()) {
      if (on_cut_off) on_cut_off();
      break;
    }
    std::string fault = object.is_object() ? "" : "it is not a JSON object";
    read(Fields(object, fault));
    if (!fault.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(name), " is not a whole result file: on line ",
                       number, ", ", fault));
    }
  }
  return absl::OkStatus();
}

}  // namespace snakepit::client
