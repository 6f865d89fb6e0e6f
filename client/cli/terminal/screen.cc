#include "client/cli/terminal/screen.h"

#define NCURSES_NOMACROS 1
#include <curses.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdlib>
#include <optional>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/cli/base/text.h"

// term.h makes a macro of the name of every capability.
#undef columns

namespace snakepit::cli::terminal {
namespace {

constexpr int kEscape = 0x1b;
constexpr int kControlL = 0x0c;
constexpr int16_t kDefaultColor = -1;

struct Look {
  int16_t color;
  attr_t attributes;
  // Stands in for both where there are 256 colours, since not every terminal
  // can dim its text.
  int16_t gray = kDefaultColor;
};

// In the order of Ink. The eight basic colours follow the user's own theme.
constexpr std::array<Look, 10 + kSeatInks> kLooks = {
    {{kDefaultColor, A_NORMAL},
     {kDefaultColor, A_DIM, 241},
     {kDefaultColor, A_DIM, 244},
     {kDefaultColor, A_BOLD},
     {COLOR_GREEN, A_NORMAL},
     {COLOR_MAGENTA, A_NORMAL},
     {COLOR_RED, A_NORMAL},
     {COLOR_CYAN, A_NORMAL},
     {COLOR_YELLOW, A_NORMAL},
     {COLOR_RED, A_NORMAL},
     {COLOR_GREEN, A_NORMAL},
     {COLOR_MAGENTA, A_NORMAL},
     {COLOR_CYAN, A_NORMAL},
     {COLOR_YELLOW, A_NORMAL},
     {COLOR_BLUE, A_NORMAL},
     {COLOR_RED, A_NORMAL},
     {kDefaultColor, A_NORMAL},
     {kDefaultColor, A_DIM, 244}}};

// Returns the nearest in the 6x6x6 cube of a terminal's 256 colours. It is
// neither black nor white, since either may be the background.
std::optional<int16_t> NearestColor(const std::string& color) {
  uint32_t rgb = 0;
  if (color.size() != 7 || !absl::SimpleHexAtoi(color.substr(1), &rgb))
    return std::nullopt;
  constexpr int kBlack = 16;
  constexpr int kWhite = 231;
  constexpr int kOneShade = 36 + 6 + 1;
  int index = 0;
  for (const int shift : {16, 8, 0}) {
    // The levels are 0, and then 95 to 255 in steps of 40.
    const int level = static_cast<int>((rgb >> shift) & 0xff);
    index = 6 * index + (level < 48 ? 0 : std::max(1, (level - 35) / 40));
  }
  index += kBlack;
  if (index == kBlack) index += kOneShade;
  if (index == kWhite) index -= kOneShade;
  return static_cast<int16_t>(index);
}

std::string Variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void AdoptLocale() {
  if (std::setlocale(LC_CTYPE, "") != nullptr) return;
  // Containers and ssh often name a locale that is not installed.
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string locale = absl::AsciiStrToLower(Variable(name));
    if (locale.empty()) continue;
    if (absl::EndsWith(locale, "utf-8") || absl::EndsWith(locale, "utf8"))
      std::setlocale(LC_CTYPE, "C.UTF-8");
    return;
  }
}

// Empty if the terminal lacks it. Delays, written as $<5>, are left out.
std::string Capability(const char* name) {
  const char* const found = tigetstr(name);
  const std::string bytes = found == nullptr ? "" : found;
  return bytes.substr(0, bytes.find("$<"));
}

absl::Status CheckTerminalType() {
  const std::string type = Variable("TERM");
  int error = 0;
  const bool is_known =
      !type.empty() && setupterm(type.c_str(), STDOUT_FILENO, &error) != ERR;
  const bool moves_cursor = is_known && !Capability("cup").empty();
  if (is_known) del_curterm(cur_term);
  if (moves_cursor) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "TERM is ", Quoted(type), ", which ",
      is_known ? "cannot move the cursor" : "this system does not know",
      ". Try TERM=xterm-256color"));
}

// Returns the attributes of each ink, with its colour pair among them.
std::vector<uint32_t> MixInks(const std::vector<std::string>& seat_colors) {
  const bool has_color = Variable("NO_COLOR").empty() && has_colors() &&
                         start_color() != ERR && use_default_colors() != ERR;
  std::vector<uint32_t> inks;
  std::array looks = kLooks;
  std::set<int16_t> taken;
  for (size_t seat = 0; seat < seat_colors.size() && COLORS >= 256; ++seat) {
    const std::optional<int16_t> color = NearestColor(seat_colors[seat]);
    if (color.has_value() && taken.insert(*color).second)
      looks[static_cast<size_t>(InkOfSeat(seat))] = {*color, A_NORMAL};
  }
  for (Look look : looks) {
    if (has_color && look.gray != kDefaultColor && COLORS >= 256)
      look = {look.gray, A_NORMAL};
    if (has_color && look.color != kDefaultColor) {
      const auto pair = static_cast<int16_t>(inks.size());
      init_pair(pair, look.color, kDefaultColor);
      look.attributes |= COLOR_PAIR(pair);
    }
    inks.push_back(look.attributes);
  }
  return inks;
}

// Curses would stop following the window if LINES and COLUMNS are set.
void FollowWindowSize() {
  winsize size = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 &&
      is_term_resized(size.ws_row, size.ws_col))
    resizeterm(size.ws_row, size.ws_col);
}

void StartKeyboard() {
  cbreak();
  noecho();
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(50);
  // Otherwise a held key would put off drawing.
  typeahead(-1);
  // Arrows have two spellings, and terminals do not always send the listed one.
  for (const char* start : {"\x1b[", "\x1bO"}) {
    define_key(absl::StrCat(start, "A").c_str(), KEY_UP);
    define_key(absl::StrCat(start, "B").c_str(), KEY_DOWN);
    define_key(absl::StrCat(start, "C").c_str(), KEY_RIGHT);
    define_key(absl::StrCat(start, "D").c_str(), KEY_LEFT);
  }
}

// The letters of an unknown key's sequence must not act as commands.
void SkipEscapeSequence() {
  const int kind = wgetch(stdscr);
  if (kind != '[' && kind != 'O') return;
  for (int next = wgetch(stdscr); next != ERR && next < '@';)
    next = wgetch(stdscr);
}

void AddKey(int code, std::vector<Key>& keys) {
  switch (code) {
    case KEY_UP:
      return keys.push_back(kUpArrow);
    case KEY_RIGHT:
      return keys.push_back(kRightArrow);
    case KEY_DOWN:
      return keys.push_back(kDownArrow);
    case KEY_LEFT:
      return keys.push_back(kLeftArrow);
    case kEscape:
      return SkipEscapeSequence();
    case kControlL:
      wrefresh(curscr);
      return;
    default:
      if (code < 0x80) keys.push_back(absl::ascii_tolower(code));
  }
}

}  // namespace

absl::Status PrepareTerminal(const std::string& command,
                             const std::string& instead) {
  for (const int file : {STDIN_FILENO, STDOUT_FILENO}) {
    if (isatty(file) != 0) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        command, " needs a terminal, but standard ",
        file == STDIN_FILENO ? "input" : "output", " is not one. ", instead));
  }
  AdoptLocale();
  return CheckTerminalType();
}

absl::StatusOr<std::unique_ptr<Screen>> Screen::Open(
    const std::vector<std::string>& seat_colors) {
  std::unique_ptr<Screen> opened(new Screen);
  // A stale LINES or COLUMNS must not outvote the window's real size.
  use_env(false);
  use_tioctl(true);
  opened->curses_ = newterm(nullptr, stdout, stdin);
  if (opened->curses_ == nullptr)
    return absl::UnavailableError("cannot set up the terminal");
  opened->signals_.SetRestoreSequence(
      absl::StrCat(Capability("sgr0"), Capability("cnorm"), Capability("rmkx"),
                   Capability("rmcup")));
  opened->inks_ = MixInks(seat_colors);
  StartKeyboard();
  curs_set(0);
  return opened;
}

Screen::~Screen() {
  if (curses_ == nullptr) return;
  // Keys that were meant for the game must not reach the shell.
  flushinp();
  endwin();
  delscreen(curses_);
}

Extent Screen::extent() const { return {getmaxx(stdscr), getmaxy(stdscr)}; }

void Screen::Draw(const Canvas& canvas) {
  for (int row = 0; row < canvas.extent().rows; ++row) {
    for (int column = 0; column < canvas.extent().columns; ++column) {
      const auto& [glyph, style] = canvas.at(column, row);
      wattrset(stdscr, inks_[static_cast<size_t>(style.ink)] |
                           (style.is_inverted ? A_REVERSE : A_NORMAL));
      mvwaddnwstr(stdscr, row, column, &glyph, 1);
    }
  }
  wrefresh(stdscr);
}

absl::StatusOr<std::vector<Key>> Screen::ReadKeys(
    std::chrono::milliseconds patience) {
  pollfd input = {STDIN_FILENO, POLLIN, 0};
  poll(&input, 1, static_cast<int>(patience.count()));
  if ((input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0)
    return absl::CancelledError("the terminal was closed");
  // After SIGSTOP, a shell may have changed the modes and written anywhere.
  if (signals_.TakeContinuation()) {
    reset_prog_mode();
    wrefresh(curscr);
  }
  FollowWindowSize();
  std::vector<Key> keys;
  for (int code = wgetch(stdscr); code != ERR; code = wgetch(stdscr))
    AddKey(code, keys);
  return keys;
}

void Screen::Suspend() {
  endwin();
  signals_.Suspend();
  wrefresh(stdscr);
}

}  // namespace snakepit::cli::terminal
