// Reads a message by its layout, which stored_value.h declares.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cpp/base/text.h"
#include "client/cpp/formats/stored_value.h"

namespace snakepit::client {
namespace {

using google::protobuf::Message;

uint64_t ReadDigits(const StoredValue& value) {
  if (!value.is_text()) return value.Number();
  uint64_t number = 0;
  if (!absl::SimpleAtoi(value.Text(), &number))
    value.FailNot("a whole number in range");
  return number;
}

// Leaves out white space, so that a move's place in the letters is its step.
std::string ReadLetters(const StoredValue& value) {
  std::string moves = value.Text();
  absl::AsciiStrToUpper(&moves);
  std::erase_if(moves, [](char letter) { return absl::ascii_isspace(letter); });
  if (const size_t bad = moves.find_first_not_of("URDL");
      bad != std::string::npos) {
    value.Fail(absl::StrCat("move ", bad + 1, " of ", value.Name(), " is ",
                            Quoted(moves.substr(bad, 1)),
                            ", not U, R, D or L"));
  }
  return moves;
}

int ReadEnum(const StoredValue& value, const std::vector<std::string>& words) {
  const auto found = std::find(words.begin() + 1, words.end(), value.Word());
  if (found != words.end()) return found - words.begin();
  value.Fail(absl::StrCat(value.Name(), " is ", Quoted(value.Text()),
                          ", not one of ",
                          absl::StrJoin(words.begin() + 1, words.end(), ", ")));
  return 0;
}

// Sets the last field of a key's path, or adds to it if it is repeated.
void ReadValue(const StoredValue& value, const Layout::Key& key, Message* to) {
  const auto [field, access] = key.path.back();
  switch (field->cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return ReadMessage(value, *key.inner,
                         field->is_repeated()
                             ? *access->AddMessage(to, field)
                             : *access->MutableMessage(to, field));
    case Field::CPPTYPE_UINT64:
      if (field->is_repeated())
        return access->AddUInt64(to, field, value.Number());
      return access->SetUInt64(
          to, field, key.is_digits ? ReadDigits(value) : value.Number());
    case Field::CPPTYPE_UINT32:
      return access->SetUInt32(to, field, value.Number(UINT32_MAX));
    case Field::CPPTYPE_INT32:
      return access->SetInt32(
          to, field, key.is_signed ? value.Integer() : value.Number(INT32_MAX));
    case Field::CPPTYPE_DOUBLE:
      return access->SetDouble(to, field, value.Decimal());
    case Field::CPPTYPE_BOOL:
      return access->SetBool(to, field, value.Boolean());
    case Field::CPPTYPE_ENUM:
      return access->SetEnumValue(to, field, ReadEnum(value, key.words));
    default:
      if (field->is_repeated())
        return access->AddString(to, field, value.Text());
      return access->SetString(
          to, field, key.is_moves ? ReadLetters(value) : value.Text());
  }
}

// `to` holds step number `depth` of the key's path.
void ReadField(const StoredValue& value, const Layout::Key& key, size_t depth,
               Message* to) {
  const auto [field, access] = key.path[depth];
  const bool is_last = depth + 1 == key.path.size();
  if (!field->is_repeated()) {
    return is_last ? ReadValue(value, key, to)
                   : ReadField(value, key, depth + 1,
                               access->MutableMessage(to, field));
  }
  if (is_last) {
    const bool is_object =
        key.inner != nullptr && key.inner->shape == Layout::Shape::kNamed;
    for (const StoredValue& item : is_object ? value.Members() : value.Items())
      ReadValue(item, key, to);
    return;
  }
  // The first such list makes the messages, and the others fill them in.
  const std::vector<StoredValue> items = value.Items();
  const int made = access->FieldSize(*to, field);
  if (made > 0 && made != std::ssize(items)) {
    return value.Fail(absl::StrCat(value.Name(),
                                   " does not have one item for each of the ",
                                   field->name()));
  }
  for (int i = 0; i < std::ssize(items); ++i) {
    Message* const item = made == 0
                              ? access->AddMessage(to, field)
                              : access->MutableRepeatedMessage(to, field, i);
    if (items[i].exists() || !key.is_optional)
      ReadField(items[i], key, depth + 1, item);
  }
}

void ReadObject(const StoredValue& value, const Layout& layout, Message& to) {
  const std::vector<StoredValue> members = value.Members();
  for (const Layout::Key& key : layout.keys) {
    const StoredValue* found = nullptr;
    for (const StoredValue& member : members) {
      if (member.key() == key.name) found = &member;
    }
    if (found != nullptr && found->exists()) {
      ReadField(*found, key, 0, &to);
    } else if (!key.is_optional) {
      value[key.name].FailNot("");
    }
  }
}

}  // namespace

void ReadMessage(const StoredValue& value, const Layout& layout,
                 Message& message) {
  const std::vector<Layout::Key>& keys = layout.keys;
  if (layout.shape == Layout::Shape::kObject)
    return ReadObject(value, layout, message);
  if (layout.shape == Layout::Shape::kNamed) {
    const auto [field, access] = keys.front().path.front();
    access->SetString(&message, field, std::string(value.key()));
  }
  if (layout.shape != Layout::Shape::kList)
    return ReadField(value, keys.back(), 0, &message);
  const auto items =
      value.is_list() ? value.Items() : std::vector<StoredValue>();
  if (items.size() != keys.size()) {
    const auto add_name = [](std::string* out, const auto& key) {
      *out += key.name;
    };
    return value.FailNot("[" + absl::StrJoin(keys, ", ", add_name) + "]");
  }
  for (size_t i = 0; i < keys.size(); ++i)
    ReadField(items[i], keys[i], 0, &message);
}

}  // namespace snakepit::client
