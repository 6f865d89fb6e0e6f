// A rectangle of characters, which knows nothing of the terminal.

#ifndef SNAKEPIT_CLIENT_CLI_TERMINAL_CANVAS_H_
#define SNAKEPIT_CLIENT_CLI_TERMINAL_CANVAS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace snakepit::cli::terminal {

// What a character stands for. The screen chooses its colour.
enum class Ink : uint8_t {
  kPlain,
  kGrid,
  kFaint,
  kStrong,
  kPlayer,
  kRival,
  kApple,
  kRoute,
  kCaution,
  kFailure,
  // The first of kSeatInks, one for each seat of a battle.
  kSeat,
};

inline constexpr int kSeatInks = 8;

inline Ink InkOfSeat(size_t seat) {
  return static_cast<Ink>(static_cast<size_t>(Ink::kSeat) + seat % kSeatInks);
}

struct Style {
  // Implicit, since most text needs only an ink.
  // NOLINTNEXTLINE(google-explicit-constructor)
  Style(Ink ink = Ink::kPlain, bool is_inverted = false)
      : ink(ink), is_inverted(is_inverted) {}

  Ink ink;
  bool is_inverted;
};

struct Extent {
  int columns = 0;
  int rows = 0;

  friend bool operator==(const Extent&, const Extent&) = default;
};

// Whether the locale's characters are UTF-8. If not, views keep to ASCII.
bool HasUnicode();

// Any bytes as characters that are each one column wide. Controls are spelled
// out, and whatever else does not fit becomes "?".
std::wstring Legible(const std::string& text);

// Legible lines of at most `columns`, broken after commas or at spaces if there
// are any.
std::vector<std::wstring> Wrap(const std::string& text, int columns);

// Cut to `columns`, with a mark if anything is lost.
std::wstring Shortened(std::wstring text, int columns);

// A rectangle of styled characters. Whatever is drawn outside it is dropped.
class Canvas {
 public:
  struct Mark {
    wchar_t glyph = L' ';
    Style style;
  };

  explicit Canvas(Extent extent)
      : extent_(extent), marks_(extent.columns * extent.rows) {}

  Extent extent() const { return extent_; }
  const Mark& at(int column, int row) const {
    return marks_[row * extent_.columns + column];
  }

  void Put(int column, int row, wchar_t glyph, Style style);
  // Returns the column after the text.
  int Write(int column, int row, std::wstring_view text, Style style);
  void Paste(int column, int row, const Canvas& part);

 private:
  Extent extent_;
  std::vector<Mark> marks_;
};

}  // namespace snakepit::cli::terminal

#endif  // SNAKEPIT_CLIENT_CLI_TERMINAL_CANVAS_H_
