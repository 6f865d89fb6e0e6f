#include "server/base/errors.h"

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace snakepit {
namespace {

// Returns "path|description", or "none".
std::string BlameOf(const absl::Status& status) {
  const std::optional<BlamedField> field = GetBlamedField(status);
  return field.has_value() ? field->path + "|" + field->description : "none";
}

TEST(ErrorsTest, APathIsBlamedAndAPhraseIsNot) {
  EXPECT_EQ(BlameOf(CheckRange("a.b", 9, 1, 2)),
            "a.b|is 9, but must be 1 to 2");
  EXPECT_EQ(BlameOf(CheckFraction("a", 2)), "a|is 2, but must be from 0 to 1");
  EXPECT_EQ(BlameOf(CheckRange("the length of a", 9, 1, 2)), "none");
  EXPECT_EQ(BlameOf(InField("a", absl::OkStatus())), "none");
}

TEST(ErrorsTest, NestedFieldsJoinTheirPaths) {
  const absl::Status error =
      InField("a", InField("b", absl::NotFoundError("no such bot")));
  EXPECT_TRUE(absl::IsNotFound(error));
  EXPECT_EQ(error.message(), "a: b: no such bot");
  EXPECT_EQ(BlameOf(error), "a.b|no such bot");
}

// The width in a model file is no field of the request that carries the file.
TEST(ErrorsTest, APhraseHidesTheFieldsInsideIt) {
  const absl::Status error =
      InField("a", InField("bad file", CheckRange("width", 9, 1, 2)));
  EXPECT_EQ(BlameOf(error), "a|bad file: width is 9, but must be 1 to 2");
}

}  // namespace
}  // namespace snakepit
