#include "server/base/numbers.h"

#include <array>
#include <charconv>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace snakepit {

std::string Grouped(uint64_t number) {
  if (number < 1000) return absl::StrCat(number);
  return absl::StrFormat("%s,%03d", Grouped(number / 1000), number % 1000);
}

std::string Grouped(double number, int decimals) {
  std::string digits = absl::StrFormat("%#.*f", decimals, std::abs(number));
  for (size_t end = digits.find('.'); end != std::string::npos && end > 3;
       end -= 3)
    digits.insert(end - 3, ",");
  if (decimals == 0 && digits.ends_with('.')) digits.pop_back();
  return number < 0 ? "-" + digits : digits;
}

std::string ShortestText(double number) {
  std::array<char, 32> text{};
  // Adding zero turns -0 into 0.
  const auto end =
      std::to_chars(text.data(), text.data() + text.size(), number + 0.0);
  return {text.data(), end.ptr};
}

}  // namespace snakepit
