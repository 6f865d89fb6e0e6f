#include "server/transport/request_parser.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <optional>
#include <unordered_map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using Wire = google::protobuf::internal::WireFormatLite;

// Parsing so many bytes takes at most about a millisecond.
constexpr size_t kParsedPieceBytes = size_t{16} << 10;
// An item of a list, whose earlier and half-empty arrays stay in the arena.
constexpr uint64_t kListItemBytes = 32;
// A string or an unknown field, without its content.
constexpr uint64_t kStringBytes = 128;

// The allocator would keep a freed message for the thread that parsed it, and
// so one for each worker. Blocks of this size go straight back to the system.
constexpr size_t kMappedBlockBytes = size_t{1} << 20;

google::protobuf::ArenaOptions OptionsOfArena() {
  google::protobuf::ArenaOptions options;
  options.max_block_size = kMappedBlockBytes;
  options.block_alloc = [](size_t bytes) {
    if (bytes < kMappedBlockBytes) return ::operator new(bytes);
    void* const block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) throw std::bad_alloc();
    return block;
  };
  options.block_dealloc = [](void* block, size_t bytes) {
    if (bytes < kMappedBlockBytes) {
      ::operator delete(block);
    } else {
      munmap(block, bytes);
    }
  };
  return options;
}

// One field, as it is on the wire.
struct WireField {
  // Null if the message has no such field, or not with this encoding.
  const FieldDescriptor* known;
  bool has_length;
  absl::string_view content;  // Empty unless it has a length.
  size_t size;                // With its tag.

  bool is_message() const {
    return known != nullptr && known->message_type() != nullptr;
  }
  bool is_model() const {
    return known != nullptr && known->type() == FieldDescriptor::TYPE_BYTES &&
           (known->full_name() == "snakepit.v1.Attachment.data" ||
            known->name() == "resume_from");
  }
};

Wire::WireType WireTypeOf(const FieldDescriptor& field) {
  return Wire::WireTypeForFieldType(static_cast<Wire::FieldType>(field.type()));
}

// Reads the first field of `bytes`, which belong to a message of that `type`.
std::optional<WireField> ReadWireField(absl::string_view bytes,
                                       const Descriptor& type) {
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const uint8_t*>(bytes.data()),
      static_cast<int>(bytes.size()));
  const uint32_t tag = input.ReadTag();
  const Wire::WireType encoding = Wire::GetTagWireType(tag);
  const bool has_length = encoding == Wire::WIRETYPE_LENGTH_DELIMITED;
  int length = 0;
  // No version of the API has groups.
  if (encoding == Wire::WIRETYPE_START_GROUP ||
      !(has_length ? input.ReadVarintSizeAsInt(&length) && input.Skip(length)
                   : Wire::SkipField(&input, tag))) {
    return std::nullopt;
  }
  const FieldDescriptor* known =
      type.FindFieldByNumber(Wire::GetTagFieldNumber(tag));
  if (known != nullptr && encoding != WireTypeOf(*known) &&
      !(has_length && known->is_packable())) {
    known = nullptr;
  }
  const size_t size = input.CurrentPosition();
  return WireField{known, has_length, bytes.substr(size - length, length),
                   size};
}

uint64_t EmptyMessageBytes(const Descriptor* type) {
  thread_local std::unordered_map<const Descriptor*, uint64_t> bytes_of_type;
  uint64_t& bytes = bytes_of_type[type];
  if (bytes == 0) {
    bytes = google::protobuf::MessageFactory::generated_factory()
                ->GetPrototype(type)
                ->SpaceUsedLong();
  }
  return bytes + kListItemBytes;
}

// Returns the most memory that the field takes once it is parsed. Parsing stops
// at a malformed field, and so does this. No message of the API can hold one of
// its own type, which bounds the recursion.
uint64_t ParsedBytes(const WireField& field, size_t& largest_model) {
  if (field.is_model())
    largest_model = std::max(largest_model, field.content.size());
  if (field.is_message()) {
    const Descriptor* const type = field.known->message_type();
    uint64_t bytes = EmptyMessageBytes(type);
    for (absl::string_view rest = field.content; !rest.empty();) {
      const std::optional<WireField> inner = ReadWireField(rest, *type);
      // A group would be parsed, and could hold a field for every two bytes.
      if (!inner.has_value()) return bytes + rest.size() * kStringBytes;
      bytes += ParsedBytes(*inner, largest_model);
      rest.remove_prefix(inner->size);
    }
    return bytes;
  }
  if (field.known == nullptr ||
      field.known->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    return kStringBytes + field.content.size();
  }
  if (!field.has_length) return field.known->is_repeated() ? kListItemBytes : 0;
  // The last byte of each varint is below 128.
  const size_t items =
      WireTypeOf(*field.known) == Wire::WIRETYPE_VARINT
          ? std::ranges::count_if(
                field.content,
                [](char byte) { return static_cast<uint8_t>(byte) < 128; })
          : field.content.size() / sizeof(float);
  return items * kListItemBytes;
}

}  // namespace

RequestParser::RequestParser(const CallContext& call,
                             const google::protobuf::Message& prototype,
                             std::optional<std::string> bytes)
    : limits_(call.limits),
      memory_(call.LeaseMemory()),
      arena_(OptionsOfArena()),
      message_(prototype.New(&arena_)) {
  arrival_ = bytes.has_value()
                 ? Receive(*std::move(bytes))
                 : absl::InvalidArgumentError("the call has no request");
}

absl::Status RequestParser::Receive(std::string bytes) {
  RETURN_IF_ERROR(limits_.message_bytes().Check(bytes.size()));
  RETURN_IF_ERROR(Reserve(bytes.size()));
  bytes_ = std::move(bytes);
  open_.push_back({message_, bytes_.size()});
  return absl::OkStatus();
}

bool RequestParser::is_large() const {
  return bytes_.size() > kParsedPieceBytes;
}

absl::StatusOr<Progress> RequestParser::Parse(ShouldPause should_pause) {
  RETURN_IF_ERROR(arrival_);
  while (true) {
    while (!open_.empty() && open_.back().end == next_byte_) open_.pop_back();
    if (open_.empty()) break;
    RETURN_IF_ERROR(ParsePiece());
    if (next_byte_ < bytes_.size() && should_pause()) return Progress::kPaused;
  }
  std::string().swap(bytes_);
  RETURN_IF_ERROR(Reserve(parsed_bytes_));
  return Progress::kDone;
}

// Parsing two runs of fields one after the other gives the same message as
// parsing them together. So a piece is some fields of the innermost message, or
// else only the opening of a large message within that.
absl::Status RequestParser::ParsePiece() {
  const auto [message, end] = open_.back();
  const absl::string_view rest(bytes_.data() + next_byte_, end - next_byte_);
  size_t size = 0;
  size_t largest_model = 0;
  while (size < std::min(rest.size(), kParsedPieceBytes)) {
    const std::optional<WireField> field =
        ReadWireField(rest.substr(size), *message->GetDescriptor());
    if (!field.has_value()) return Malformed();
    if (!field->is_message() || field->size <= kParsedPieceBytes) {
      parsed_bytes_ += ParsedBytes(*field, largest_model);
      size += field->size;
      continue;
    }
    if (size > 0) break;
    const google::protobuf::Reflection& fields = *message->GetReflection();
    open_.push_back({field->known->is_repeated()
                         ? fields.AddMessage(message, field->known)
                         : fields.MutableMessage(message, field->known),
                     next_byte_ + field->size});
    parsed_bytes_ += EmptyMessageBytes(field->known->message_type());
    next_byte_ += field->size - field->content.size();
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(limits_.model_bytes().Check(largest_model));
  RETURN_IF_ERROR(Reserve(bytes_.size() + parsed_bytes_));
  google::protobuf::io::CodedInputStream piece(
      reinterpret_cast<const uint8_t*>(rest.data()), static_cast<int>(size));
  next_byte_ += size;
  return message->MergeFromCodedStream(&piece) ? absl::OkStatus() : Malformed();
}

absl::Status RequestParser::Reserve(uint64_t bytes) {
  return memory_.Resize(bytes > kUncountedMessageBytes ? bytes : 0);
}

absl::Status RequestParser::Malformed() const {
  return absl::InvalidArgumentError(absl::StrCat(
      "the message is not a valid ", message_->GetDescriptor()->full_name()));
}

}  // namespace snakepit
