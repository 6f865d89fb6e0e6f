#include "client/cpp/formats/json_values.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cpp/base/text.h"

namespace snakepit::client {
namespace {

using google::protobuf::Message;
using google::protobuf::Reflection;

bool IsWanted(const Layout::Key& key, WantedKeys wanted) {
  return !key.is_on_request || std::ranges::count(wanted, key.name) > 0;
}

// Appends text, since a million games would spend most of their time on
// building trees of values.
class MessageWriter {
 public:
  MessageWriter(std::string_view opening, bool is_csv) : is_csv_(is_csv) {
    constexpr size_t kUsualBytes = 256;
    text_.reserve(kUsualBytes);
    text_ = opening;
  }

  std::string Take() { return std::move(text_); }

  // Writes the values with commas between them, and in an object their names.
  void AddKeys(const Message& message, const Layout& layout,
               WantedKeys wanted = {}) {
    const bool has_names = layout.shape == Layout::Shape::kObject && !is_csv_;
    const char separator = layout.shape == Layout::Shape::kNamed ? ':' : ',';
    bool is_first = true;
    for (const Layout::Key& key : layout.keys) {
      if (!IsWanted(key, wanted)) continue;
      if (key.is_sparse && !IsSet(message, key)) continue;
      if (!std::exchange(is_first, false)) text_ += separator;
      if (has_names) {
        AddPlainText(key.name);
        text_ += ':';
      }
      AddField(message, key, 0);
    }
  }

  void AddMessage(const Message& message, const Layout& layout) {
    if (layout.shape == Layout::Shape::kObject) text_ += '{';
    if (layout.shape == Layout::Shape::kList) text_ += '[';
    AddKeys(message, layout);
    if (layout.shape == Layout::Shape::kObject) text_ += '}';
    if (layout.shape == Layout::Shape::kList) text_ += ']';
  }

 private:
  static bool IsSet(const Message& message, const Layout::Key& key) {
    const Message* holder = &message;
    for (size_t i = 0; i + 1 < key.path.size(); ++i)
      holder = &key.path[i].access->GetMessage(*holder, key.path[i].field);
    const auto [field, access] = key.path.back();
    return field->is_repeated() ? access->FieldSize(*holder, field) > 0
                                : access->HasField(*holder, field);
  }

  // `message` holds step number `depth` of the key's path.
  void AddField(const Message& message, const Layout::Key& key, size_t depth) {
    const auto [field, access] = key.path[depth];
    if (!field->is_repeated()) {
      if ((field->has_presence() || key.is_nonzero) &&
          !access->HasField(message, field))
        return AddNull();
      return AddValue(message, key, depth, -1);
    }
    const bool is_object =
        key.inner != nullptr && key.inner->shape == Layout::Shape::kNamed;
    if (!is_csv_) text_ += is_object ? '{' : '[';
    for (int i = 0, size = access->FieldSize(message, field); i < size; ++i) {
      if (i > 0) text_ += is_csv_ ? ' ' : ',';
      AddValue(message, key, depth, i);
    }
    if (!is_csv_) text_ += is_object ? '}' : ']';
  }

  // `item` is negative unless the field is repeated.
  void AddValue(const Message& message, const Layout::Key& key, size_t depth,
                int item) {
    const Field* const field = key.path[depth].field;
    const Reflection& access = *key.path[depth].access;
    const auto get = [&](auto single, auto repeated) {
      return item < 0 ? (access.*single)(message, field)
                      : (access.*repeated)(message, field, item);
    };
    switch (field->cpp_type()) {
      case Field::CPPTYPE_MESSAGE: {
        const Message& inner =
            item < 0 ? access.GetMessage(message, field)
                     : access.GetRepeatedMessage(message, field, item);
        return depth + 1 < key.path.size() ? AddField(inner, key, depth + 1)
                                           : AddMessage(inner, *key.inner);
      }
      case Field::CPPTYPE_UINT64:
        return AddNumber(
            key, get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64));
      case Field::CPPTYPE_UINT32:
        return AddNumber(
            key, get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32));
      case Field::CPPTYPE_INT32:
        return AddNumber(
            key, get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
      case Field::CPPTYPE_DOUBLE:
        return AddNumber(key, Dump(access.GetDouble(message, field)));
      case Field::CPPTYPE_BOOL:
        return AddNumber(key,
                         access.GetBool(message, field) ? "true" : "false");
      case Field::CPPTYPE_ENUM: {
        const size_t number =
            get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue);
        const bool is_known = number > 0 && number < key.words.size();
        return is_known ? AddPlainText(key.words[number]) : AddNull();
      }
      default: {
        assert(field->cpp_type() == Field::CPPTYPE_STRING);
        std::string scratch;
        return AddText(
            key, item < 0 ? access.GetStringReference(message, field, &scratch)
                          : access.GetRepeatedStringReference(message, field,
                                                              item, &scratch));
      }
    }
  }

  void AddNull() { text_ += is_csv_ ? "" : "null"; }

  void AddNumber(const Layout::Key& key, const absl::AlphaNum& number) {
    if (key.is_digits) return AddPlainText({number.data(), number.size()});
    text_.append(number.data(), number.size());
  }

  void AddPlainText(std::string_view text) {
    if (!is_csv_) text_ += '"';
    text_ += text;
    if (!is_csv_) text_ += '"';
  }

  void AddText(const Layout::Key& key, const std::string& text) {
    const auto is_plain = [](char letter) {
      return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    if ((key.is_moves || !is_csv_) && std::ranges::all_of(text, is_plain))
      return AddPlainText(text);
    text_ += is_csv_ ? TextCell(text) : Dump(text);
  }

  const bool is_csv_;
  std::string text_;
};

}  // namespace

std::string JsonObject(std::string_view opening, const Message& message,
                       const Layout& layout, WantedKeys wanted) {
  MessageWriter writer(opening, /*is_csv=*/false);
  writer.AddKeys(message, layout, wanted);
  return writer.Take() + '}';
}

Json ToJson(const Message& message) {
  MessageWriter writer("", /*is_csv=*/false);
  writer.AddMessage(message, LayoutOf(message.GetDescriptor()));
  return Json::parse(writer.Take());
}

std::string CsvHeading(const Layout& layout, WantedKeys wanted) {
  std::string heading;
  for (const Layout::Key& key : layout.keys) {
    if (IsWanted(key, wanted))
      absl::StrAppend(&heading, heading.empty() ? "" : ",", key.name);
  }
  return heading;
}

std::string CsvRow(const Message& message, const Layout& layout,
                   WantedKeys wanted) {
  MessageWriter writer("", /*is_csv=*/true);
  writer.AddKeys(message, layout, wanted);
  return writer.Take();
}

std::string Dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace snakepit::client
