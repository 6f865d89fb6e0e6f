// Writes figures for people to read, as the command line and the pages do.

#ifndef SNAKEPIT_SERVER_BASE_NUMBERS_H_
#define SNAKEPIT_SERVER_BASE_NUMBERS_H_

#include <cstdint>
#include <string>

namespace snakepit {

// Returns the number with commas between thousands, as in "1,203". It is for
// amounts: the number of a step or a seed is left plain, to be typed back.
std::string Grouped(uint64_t number);
std::string Grouped(double number, int decimals);

// Returns the fewest digits that read back as the same number.
std::string ShortestText(double number);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_BASE_NUMBERS_H_
