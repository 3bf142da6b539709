#include "memory_support.hpp"

namespace belay::memory {
namespace {

using RecapHistory = MemoryTest;

TEST_F(RecapHistory, KeepsOnlyTheLatestVersionsOfARecap) {
  ASSERT_TRUE(store.add({.slug = "note", .title = "0"}, agent, false));
  for (int version = 1; version <= 20; ++version) {
    const std::string text = std::to_string(version);
    ASSERT_TRUE(store.publish_recap({.slug = "recap", .title = text, .progress = version}).value());
    ASSERT_TRUE(store.update({.slug = "note", .title = text}, agent, ""));
  }
  Strings titles;
  const std::vector<Change> history = store.history("recap").value();
  for (const Change& change : history) titles.push_back(change.title);
  EXPECT_THAT(titles, testing::ElementsAre("18", "19", "20"));
  EXPECT_EQ(store.history("note").value().size(), 21U);
}

}  // namespace
}  // namespace belay::memory
