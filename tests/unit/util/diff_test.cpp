#include "util/diff.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "util/strings.hpp"

namespace belay {
namespace {

std::string any_text() {
  const auto line = rc::gen::element<std::string>("a\n", "a\n", "b\n", "c\n", "\n");
  return join(*rc::gen::container<Strings>(line), "");
}

/// Applies hunks as patch(1) would, but with no search for context that has moved.
std::string patched(std::string_view text, std::string_view hunks) {
  const Views lines = split_lines(text);
  std::string result;
  std::size_t next = 0;
  const auto copy_until = [&](std::size_t end) {
    for (; next < end; ++next) result.append(lines.at(next)).append("\n");
  };
  for (const std::string_view line : split_lines(hunks)) {
    if (line.starts_with("@@")) {
      copy_until(std::max<std::int64_t>(to_integer(split(line, "@ -,").front()).value() - 1, 0));
      continue;
    }
    if (line.front() != '+')
      RC_ASSERT(std::string(lines.at(next++)) == std::string(line.substr(1)));
    if (line.front() != '-') result.append(line.substr(1)).append("\n");
  }
  copy_until(lines.size());
  return result;
}

TEST(Diff, EqualTextsHaveNoHunks) {
  EXPECT_EQ(diff_hunks("a\nb", "a\nb"), "");
  EXPECT_EQ(diff_hunks("", ""), "");
}

TEST(Diff, DistantChangesGetAHunkEach) {
  EXPECT_EQ(diff_hunks("1\n2\n3\n4\n5\n6\n7\n8\n9\n", "x\n2\n3\n4\n5\n6\n7\n8\n"),
            "@@ -1,4 +1,4 @@\n-1\n+x\n 2\n 3\n 4\n@@ -6,4 +6,3 @@\n 6\n 7\n 8\n-9\n");
}

TEST(Diff, AMissingLastNewlineIsShown) {
  EXPECT_EQ(diff_hunks("", "a"), "@@ -0,0 +1,1 @@\n+a\n\\ No newline at end of file\n");
}

RC_GTEST_PROP(Diff, TheHunksTurnOneTextIntoTheOther, ()) {
  const std::string before = any_text();
  const std::string after = any_text();
  RC_ASSERT(patched(before, diff_hunks(before, after)) == after);
}

}  // namespace
}  // namespace belay
