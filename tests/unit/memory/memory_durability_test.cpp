#include <sys/wait.h>

#include <array>
#include <csignal>

#include "memory/sqlite.hpp"
#include "memory_support.hpp"

namespace belay::memory {
namespace {

using testing::HasSubstr;

class MemoryDurability : public MemoryTest {
 protected:
  /// Forks a process that adds records, and writes each slug to `told` once it is acknowledged.
  pid_t start_writer(int number, int records, int told) {
    const pid_t child = fork();
    if (child != 0) return child;
    for (int i = 0; i < records; ++i) {
      const std::string slug = fmt::format("w{:03}-{:04}", number, i);
      if (!open("here").add({.slug = slug, .body = "parallel"}, agent, false)) _exit(1);
      if (write(told, slug.data(), slug.size()) < 0) _exit(1);
    }
    _exit(0);
  }

  static constexpr std::size_t k_slug_bytes = 9;
};

TEST_F(MemoryDurability, TwentyWritersLoseNothingFromTheFirstWriteOn) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  std::array<pid_t, 20> writers{};
  for (int number = 0; pid_t & writer : writers) writer = start_writer(number++, 10, ends[1]);
  for (const pid_t writer : writers) {
    int status = -1;
    waitpid(writer, &status, 0);
    EXPECT_EQ(status, 0);
  }
  for (const int end : ends) close(end);
  EXPECT_EQ(store.search("parallel", {.limit = 999}).value().size(), 200);
  EXPECT_TRUE(read_digest({.id = "here"}).has_records);
}

TEST_F(MemoryDurability, AnAcknowledgedWriteSurvivesAKill) {
  Strings acknowledged;
  for (int round = 0; round < 12; ++round) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t writer = start_writer(round, 9999, ends[1]);
    close(ends[1]);
    std::string slug(k_slug_bytes, ' ');
    for (int count = 0; read(ends[0], slug.data(), slug.size()) > 0; ++count) {
      acknowledged.push_back(slug);
      if (count != 2) continue;
      usleep(round * 250);
      kill(writer, SIGKILL);
    }
    close(ends[0]);
    waitpid(writer, nullptr, 0);
  }
  EXPECT_GE(acknowledged.size(), 36);
  EXPECT_THAT(slugs(store.search("parallel", {.limit = 99'999})),
              testing::IsSupersetOf(acknowledged));
}

TEST_F(MemoryDurability, AHeldLockIsAnErrorForAWriterAndNothingToAReader) {
  add({.slug = "a"});
  Sqlite holder;
  holder.open(database_file(), 0);
  ASSERT_TRUE(holder.try_to_lock());
  Store hook = open("here", Store::Caller::hook);
  EXPECT_THAT(hook.add({.slug = "b"}, agent, false).error().message, HasSubstr("try again"));
  EXPECT_TRUE(hook.get("a").value());
  holder.roll_back();
  EXPECT_TRUE(hook.add({.slug = "b"}, agent, false));
}

TEST_F(MemoryDurability, TheLogStaysSmallBesideALongLivedReader) {
  add({.slug = "a", .body = "words"});
  ASSERT_EQ(store.list({.limit = 1}).value().size(), 1);
  for (int i = 0; i < 100; ++i) {
    ASSERT_TRUE(open("here", Store::Caller::hook).add({.slug = std::to_string(i)}, agent, false));
  }
  EXPECT_LT(file_info(database_file() + "-wal")->size, 300'000);
}

TEST_F(MemoryDurability, AFailedBatchLeavesNothing) {
  EXPECT_FALSE(store.batch([&]() -> Result<> {
    add({.slug = "a", .body = "halfway"});
    return fail("stopped");
  }));
  add({.slug = "b"});
  EXPECT_FALSE(store.get("a").value());
  EXPECT_TRUE(search("halfway").empty());
}

TEST_F(MemoryDurability, ALaterOrDamagedFileIsAnErrorAndStaysAsItIs) {
  ASSERT_TRUE(open("here").add({.slug = "a"}, agent, false));
  {
    Sqlite direct;
    direct.open(database_file(), 0);
    direct.run("PRAGMA user_version=99");
  }
  EXPECT_THAT(open("here").get("a").error().message, HasSubstr("later belay"));
  const std::string junk(5000, 'x');
  ASSERT_TRUE(write_atomically(database_file(), junk));
  EXPECT_THAT(store.add({.slug = "b"}, agent, false).error().message, HasSubstr("move the file"));
  EXPECT_EQ(read_or_empty(database_file()), junk);
}

}  // namespace
}  // namespace belay::memory
