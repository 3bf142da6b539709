#include <gtest/gtest.h>

#include "setup/changes.hpp"
#include "support.hpp"
#include "util/files.hpp"

namespace belay {
namespace {

TEST(Changes, AFileThatChangedSinceItWasReadIsLeftAlone) {
  const Scratch folder;
  const std::string path = folder.path() + "/settings.json";
  ASSERT_TRUE(write_atomically(path, "theirs"));
  EXPECT_FALSE(make_change({path, "as it was read", "ours"}));
  EXPECT_EQ(read_or_empty(path), "theirs");
}

}  // namespace
}  // namespace belay
