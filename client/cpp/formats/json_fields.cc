#include "client/cpp/formats/json_fields.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"

namespace snakepit::client {
namespace {

std::optional<uint64_t> WholeNumberOf(JsonValue value) {
  if (uint64_t whole = 0; value.get(whole) == simdjson::SUCCESS) return whole;
  // From 2^53 on, a double may be another number that was rounded.
  double real = 0;
  if (value.get(real) != simdjson::SUCCESS || real < 0 || real >= 0x1p53 ||
      real != std::floor(real)) {
    return std::nullopt;
  }
  return static_cast<uint64_t>(real);
}

}  // namespace

std::optional<JsonValue> JsonParser::Parse(absl::string_view text) {
  // The parser reads past the end of its text.
  padded_text_.assign(text.data(), text.size());
  padded_text_.append(simdjson::SIMDJSON_PADDING, ' ');
  JsonValue value;
  if (parser_
          .parse(padded_text_.data(), text.size(), /*realloc_if_needed=*/false)
          .get(value) != simdjson::SUCCESS) {
    return std::nullopt;
  }
  return value;
}

Fields::Fields(const std::optional<JsonValue>& object, std::string& fault,
               std::string path)
    : Fields(fault, std::move(path)) {
  simdjson::dom::object pairs;
  if (!object.has_value() || object->get(pairs) != simdjson::SUCCESS) {
    Fail("it is not a JSON object");
    return;
  }
  is_null_ = false;
  for (const auto [key, value] : pairs) members_.push_back({key, value});
}

Fields Fields::OfFile(JsonParser& parser, absl::string_view text,
                      std::string& fault) {
  const std::optional<JsonValue> value = parser.Parse(text);
  if (!value.has_value() || !value->is_object())
    fault = "it is cut off, or is not one JSON object";
  return {value, fault};
}

void Fields::Fail(const std::string& what) const {
  if (fault_.empty()) fault_ = what;
}

void Fields::FailAt(std::string_view key, const std::string& what) const {
  Fail(absl::StrCat(Quoted(path_ + std::string(key)), " ", what));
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

const JsonValue* Fields::Find(std::string_view key) const {
  const Member* const first = members_.data();
  for (const Member* member = first + members_.size(); member != first;) {
    --member;
    if (member->key.size() == key.size() && member->key == key)
      return member->value.is_null() ? nullptr : &member->value;
  }
  return nullptr;
}

void Fields::FailNot(std::string_view key, const char* kind) const {
  FailAt(key, Has(key) ? absl::StrCat("is not ", kind) : "is missing");
}

Fields Fields::ObjectAt(std::string_view key, std::string path) const {
  const JsonValue* const value = Find(key);
  if (value != nullptr && value->is_object())
    return {*value, fault_, std::move(path)};
  FailNot(key, "an object");
  return Fields(fault_, std::move(path));
}

std::vector<Fields> Fields::Objects(std::string_view key) const {
  std::vector<Fields> items;
  for (const JsonValue item : List(key)) {
    const std::string name =
        absl::StrCat(std::string(key), "[", items.size(), "]");
    const std::string path = absl::StrCat(path_, name, ".");
    if (!item.is_object() && !item.is_null()) FailAt(name, "is not an object");
    items.push_back(item.is_object() ? Fields(item, fault_, path)
                                     : Fields(fault_, path));
  }
  return items;
}

Fields Fields::Column(size_t index) const {
  Fields column(fault_, "");
  for (const Member& member : members_) {
    JsonValue item;
    if (member.value.at(index).get(item) == simdjson::SUCCESS)
      column.members_.push_back({member.key, item});
  }
  return column;
}

std::vector<JsonValue> Fields::List(std::string_view key) const {
  const JsonValue* const value = Find(key);
  simdjson::dom::array list;
  std::vector<JsonValue> items;
  if (value == nullptr || value->get(list) != simdjson::SUCCESS) {
    FailNot(key, "a list");
    return items;
  }
  items.reserve(list.size());
  for (const JsonValue item : list) items.push_back(item);
  return items;
}

double Fields::Decimal(std::string_view key) const {
  const JsonValue* const value = Find(key);
  double number = 0;
  if (value == nullptr || value->get(number) != simdjson::SUCCESS)
    FailNot(key, "a number");
  return number;
}

bool Fields::Boolean(std::string_view key) const {
  const JsonValue* const value = Find(key);
  bool is_true = false;
  if (value == nullptr || value->get(is_true) != simdjson::SUCCESS)
    FailNot(key, "true or false");
  return is_true;
}

std::string Fields::Text(std::string_view key) const {
  const JsonValue* const value = Find(key);
  std::string_view text;
  if (value == nullptr || value->get(text) != simdjson::SUCCESS)
    FailNot(key, "a string");
  return std::string(text);
}

std::string Fields::Word(std::string_view key) const {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(Text(key)));
}

std::string Fields::Moves(std::string_view key) const {
  std::string moves = Text(key);
  absl::AsciiStrToUpper(&moves);
  std::erase_if(moves, [](char letter) { return absl::ascii_isspace(letter); });
  if (const size_t bad = moves.find_first_not_of("URDL");
      bad != std::string::npos) {
    Fail(absl::StrCat("move ", bad + 1, " of ", Quoted(std::string(key)),
                      " is ", Quoted(moves.substr(bad, 1)),
                      ", not U, R, D or L"));
  }
  return moves;
}

uint64_t Fields::NumberUpTo(std::string_view key, uint64_t max) const {
  const JsonValue* const value = Find(key);
  const std::optional<uint64_t> number =
      value == nullptr ? std::nullopt : WholeNumberOf(*value);
  if (number.has_value() && *number <= max) return *number;
  FailNot(key, "a whole number in range");
  return 0;
}

uint64_t Fields::Seed() const {
  const JsonValue* const value = Find("seed");
  if (value == nullptr || !value->is_string()) return Number("seed");
  uint64_t seed = 0;
  if (!absl::SimpleAtoi(Text("seed"), &seed))
    FailNot("seed", "a whole number in range");
  return seed;
}

void Fields::ReadNumbers(
    std::string_view key,
    google::protobuf::RepeatedField<uint64_t>* numbers) const {
  for (const JsonValue item : List(key)) {
    const std::optional<uint64_t> number = WholeNumberOf(item);
    if (!number.has_value()) return FailNot(key, "a list of whole numbers");
    numbers->Add(*number);
  }
}

void Fields::AddCell(JsonValue cell, Points* points) const {
  constexpr uint64_t kNoCoordinate = uint64_t{1} << 30;
  simdjson::dom::array pair;
  if (cell.get(pair) == simdjson::SUCCESS && pair.size() == 2) {
    auto item = pair.begin();
    const uint64_t x = WholeNumberOf(*item).value_or(kNoCoordinate);
    const uint64_t y = WholeNumberOf(*++item).value_or(kNoCoordinate);
    if (x < kNoCoordinate && y < kNoCoordinate) {
      v1::Point* const point = points->Add();
      point->set_x(static_cast<int>(x));
      point->set_y(static_cast<int>(y));
      return;
    }
  }
  Fail("a cell is not [x, y]");
}

void Fields::ReadCells(std::string_view key, Points* points) const {
  for (const JsonValue cell : List(key)) AddCell(cell, points);
}

void Fields::ReadSnakes(std::string_view key, v1::Position& position) const {
  for (const JsonValue snake : List(key)) {
    simdjson::dom::array cells;
    if (snake.get(cells) != simdjson::SUCCESS)
      return FailNot(key, "a list of lists of cells");
    Points* const body = position.add_snakes()->mutable_body();
    for (const JsonValue cell : cells) AddCell(cell, body);
  }
}

}  // namespace snakepit::client
