#include "server/solo/nn/model.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/base/errors.h"
#include "server/base/sha256.h"
#include "server/base/status_macros.h"
#include "server/solo/rules/rules.h"

namespace snakepit {
namespace {

constexpr absl::string_view kMagic = "SNAKENET";
// Version 2 is that of a window, and version 1 that of the other visions.
constexpr uint32_t kNewestVersion = 2;
constexpr size_t kMaxSettingsBytes = 16384;

// As it lies in the file, after the magic.
struct Header {
  uint32_t version;
  uint32_t vision;
  uint32_t width;
  uint32_t height;
  uint64_t games;
  uint64_t steps;
  uint32_t settings_bytes;
  uint32_t hidden_layers;
};
static_assert(sizeof(Header) == 40 &&
              std::endian::native == std::endian::little);

template <typename T>
void Append(const T* values, size_t count, std::string& file) {
  file.append(reinterpret_cast<const char*>(values), count * sizeof(T));
}

template <typename T>
absl::Status Take(absl::string_view& rest, T* values, size_t count) {
  if (rest.size() < count * sizeof(T))
    return absl::InvalidArgumentError("it ends too soon");
  std::memcpy(values, rest.data(), count * sizeof(T));
  rest.remove_prefix(count * sizeof(T));
  return absl::OkStatus();
}

// To and from bfloat16, which is the upper half of a float.
uint16_t Halved(float value) {
  return (std::bit_cast<uint32_t>(value) + 0x8000) >> 16;
}
float Whole(uint16_t half) {
  return std::bit_cast<float>(uint32_t{half} << 16);
}

absl::Status CheckHeader(const Header& header) {
  const auto last = static_cast<int>(header.version == 1 ? Vision::kTailSenses
                                                         : Vision::kWindow);
  RETURN_IF_ERROR(CheckRange("vision", header.vision,
                             header.version == 1 ? 1 : last, last));
  RETURN_IF_ERROR(CheckRange("width", header.width, kMinSide, kMaxSide));
  RETURN_IF_ERROR(CheckRange("height", header.height, kMinSide, kMaxSide));
  RETURN_IF_ERROR(CheckRange("the length of the settings",
                             header.settings_bytes, 0, kMaxSettingsBytes));
  return CheckRange("the number of hidden layers", header.hidden_layers, 1,
                    kMaxHiddenLayers);
}

absl::StatusOr<Network> TakeNetwork(absl::string_view& rest, Vision vision,
                                    int inputs, uint32_t hidden_layers) {
  Network network = {.sizes = {inputs}, .parameters = {}};
  for (uint32_t layer = 0; layer < hidden_layers; ++layer) {
    uint32_t size = 0;
    RETURN_IF_ERROR(Take(rest, &size, 1));
    RETURN_IF_ERROR(CheckRange("a layer's size", size, 1, kMaxLayerSize));
    network.sizes.push_back(static_cast<int>(size));
  }
  network.sizes.push_back(OutputCount(vision));
  const size_t count = ParameterCount(network.sizes);
  RETURN_IF_ERROR(
      CheckRange("the number of parameters", count, 1, MaxParameters(vision)));
  network.parameters.resize(count);
  if (vision == Vision::kWindow) {
    std::vector<uint16_t> halves(count);
    RETURN_IF_ERROR(Take(rest, halves.data(), count));
    std::ranges::transform(halves, network.parameters.begin(), Whole);
  } else {
    RETURN_IF_ERROR(Take(rest, network.parameters.data(), count));
  }
  if (!std::ranges::all_of(network.parameters,
                           [](float value) { return std::isfinite(value); })) {
    return absl::InvalidArgumentError("a parameter is not a finite number");
  }
  return network;
}

// `rest` lies between the magic and the checksum.
absl::StatusOr<Model> DecodeContent(absl::string_view rest) {
  Header header{};
  RETURN_IF_ERROR(Take(rest, &header, 1));
  RETURN_IF_ERROR(CheckHeader(header));
  Model model = {.vision = static_cast<Vision>(header.vision),
                 .width = static_cast<int>(header.width),
                 .height = static_cast<int>(header.height),
                 .games = header.games,
                 .steps = header.steps,
                 .settings = std::string(header.settings_bytes, '\0'),
                 .network = {}};
  RETURN_IF_ERROR(Take(rest, model.settings.data(), model.settings.size()));
  if (!std::ranges::all_of(model.settings, [](char letter) {
        return letter == '\n' || absl::ascii_isprint(letter);
      })) {
    return absl::InvalidArgumentError("its settings are not printable ASCII");
  }
  const int inputs = InputCount(model.vision, Grid(model.width, model.height));
  ASSIGN_OR_RETURN(model.network, TakeNetwork(rest, model.vision, inputs,
                                              header.hidden_layers));
  if (!rest.empty())
    return absl::InvalidArgumentError("it goes on after its parameters");
  return model;
}

}  // namespace

std::string EncodeModel(const Model& model) {
  const Network& network = model.network;
  const Header header = {
      .version = model.vision == Vision::kWindow ? 2U : 1U,
      .vision = static_cast<uint32_t>(model.vision),
      .width = static_cast<uint32_t>(model.width),
      .height = static_cast<uint32_t>(model.height),
      .games = model.games,
      .steps = model.steps,
      .settings_bytes = static_cast<uint32_t>(model.settings.size()),
      .hidden_layers = static_cast<uint32_t>(network.sizes.size() - 2)};
  std::string file(kMagic);
  Append(&header, 1, file);
  file += model.settings;
  Append(&network.sizes[1], header.hidden_layers, file);
  if (model.vision == Vision::kWindow) {
    std::vector<uint16_t> halves(network.parameters.size());
    std::ranges::transform(network.parameters, halves.begin(), Halved);
    Append(halves.data(), halves.size(), file);
  } else {
    Append(network.parameters.data(), network.parameters.size(), file);
  }
  return file + Sha256(file);
}

absl::StatusOr<Model> DecodeModel(absl::string_view file) {
  if (!absl::StartsWith(file, kMagic)) {
    return absl::InvalidArgumentError(
        "the file is not a Snakepit model; `snakepit train` makes one");
  }
  const size_t content_end = file.size() - std::min(file.size(), kSha256Bytes);
  uint32_t version = 0;
  if (content_end < kMagic.size() + sizeof(version) ||
      Sha256(file.substr(0, content_end)) != file.substr(content_end)) {
    return absl::InvalidArgumentError(
        "the model is damaged or cut short: its checksum does not match");
  }
  std::memcpy(&version, &file[kMagic.size()], sizeof(version));
  if (version < 1 || version > kNewestVersion) {
    return absl::InvalidArgumentError(
        absl::StrCat("the model has format version ", version,
                     ", but this server reads versions 1 to ", kNewestVersion));
  }
  absl::StatusOr<Model> model =
      DecodeContent(file.substr(kMagic.size(), content_end - kMagic.size()));
  RETURN_IF_ERROR(InField("the model is malformed", model.status()));
  return model;
}

}  // namespace snakepit
