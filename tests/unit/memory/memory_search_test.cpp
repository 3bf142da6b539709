#include "memory/sqlite.hpp"
#include "memory_support.hpp"

namespace belay::memory {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using MemorySearch = MemoryTest;

TEST_F(MemorySearch, FindsPunctuatedShortInflectedAndChineseWords) {
  add({.slug = "path", .body = "don't touch src/main before 2026-03-14, see parseHttpHeader, C++"});
  add({.slug = "zh", .body = "检查用户身份 db"});
  add({.slug = "ru", .body = "Удаление старых веток"});
  add({.slug = "pl", .body = "Usuń błędy z raportu"});
  for (const char* query : {"src/main", "don't touch", "2026-03-14", "http headers", "c++"}) {
    EXPECT_THAT(search(query), ElementsAre("path")) << query;
  }
  EXPECT_THAT(search("用户"), ElementsAre("zh"));
  EXPECT_THAT(search("db"), ElementsAre("zh"));
  EXPECT_THAT(search("удалить"), ElementsAre("ru"));
  EXPECT_THAT(search("błąd w raporcie"), ElementsAre("pl"));
  EXPECT_THAT(search(""), IsEmpty());
}

RC_GTEST_FIXTURE_PROP(MemorySearch, NoInputIsQuerySyntax, ()) {
  const auto piece = rc::gen::oneOf(
      rc::gen::arbitrary<std::string>(),
      rc::gen::element<std::string>("\"", "*", " NEAR(", " OR ", "a:", "^", "ﷺ", "ŀ", "用", "ż"));
  const std::string text = join(*rc::gen::container<Strings>(6, piece), "");
  add({.slug = "any", .body = text + " anchor"});
  RC_ASSERT(search("anchor " + text) == Strings{"any"});
  for (const Cue cue : {Cue::prompt, Cue::command, Cue::path}) {
    RC_ASSERT(store.recall(text, cue, 3).has_value());
  }
  RC_ASSERT(store.forget("any", agent).has_value());
  RC_ASSERT(search("anchor " + text).empty());
}

TEST_F(MemorySearch, AHugeRecordAndARecapRankBelowAShortOne) {
  std::string huge = "rotate certificates";
  for (int i = 0; i < 5000; ++i) huge += fmt::format(" word{}", i);
  add({.slug = "short", .body = "rotate certificates"});
  add({.slug = "huge", .body = huge});
  ASSERT_TRUE(store.publish_recap({.slug = "recap", .body = "rotate certificates"}));
  EXPECT_EQ(search("rotate certificates").at(0), "short");
}

TEST_F(MemorySearch, AnotherAnalysersIndexIsFlaggedAndRebuilt) {
  add({.slug = "a", .body = "old wording"});
  ASSERT_TRUE(store.update({.slug = "a", .body = "fresh wording"}, agent, ""));
  EXPECT_THAT(search("old"), IsEmpty());
  Sqlite direct;
  direct.open(database_file(), 0);
  direct.run_script("UPDATE analyser SET identity = 'other'; DELETE FROM frequencies");
  EXPECT_TRUE(store.needs_reindex().value());
  EXPECT_EQ(store.reindex().value(), 1);
  EXPECT_FALSE(store.needs_reindex().value());
  EXPECT_THAT(search("fresh"), ElementsAre("a"));
}

/// The parameter is the number of other records.
class MemoryFloor : public MemoryTest, public testing::WithParamInterface<int> {
 protected:
  void SetUp() override {
    const Views words = split(
        "git status npm test ls list file branch build server cache log user error install "
        "package config deploy script image network README.md database");
    ASSERT_TRUE(store.batch([&]() -> Result<> {
      for (int i = 0; i < GetParam(); ++i) {
        const auto word = [&](int step) { return words[(i / step + step) % words.size()]; };
        add({.slug = fmt::format("n{}", i),
             .title = fmt::format("Topic{} {}", i, word(1)),
             .body = fmt::format("{} {} detail{}. Then `git status`.", word(2), word(7), i)});
      }
      return {};
    }));
    add({.slug = "migrate",
         .kind = "skill",
         .title = "Migrate the staging database",
         .body = skill_body("the schema changed", "Edit db/schema.sql, run `alembic upgrade head`",
                            "success", "")});
  }

  Strings recall(std::string_view text, Cue cue) { return slugs(store.recall(text, cue, 3)); }
};

TEST_P(MemoryFloor, RecallsWhatIsPlainlyMeant) {
  for (const char* prompt :
       {"how do I migrate the staging database?", "the schema changed, please update staging",
        "Yesterday's release went fine and the customers seem happy with the invoices. Before "
        "lunch we have to migrate the staging database, then tidy the dashboard colours."}) {
    EXPECT_THAT(recall(prompt, Cue::prompt), ElementsAre("migrate")) << prompt;
  }
  EXPECT_THAT(recall("cd api\nalembic upgrade head", Cue::command), ElementsAre("migrate"));
  EXPECT_THAT(recall("db/schema.sql", Cue::path), ElementsAre("migrate"));
}

TEST_P(MemoryFloor, StaysSilentOtherwise) {
  ASSERT_TRUE(store.publish_recap({.slug = "s", .title = "Repaint the invoice dashboard"}));
  for (const char* prompt :
       {"which database is fastest?", "staging", "when do swallows migrate", "run it and edit that",
        "repaint the invoice dashboard", "qwzx vbnm"}) {
    EXPECT_THAT(recall(prompt, Cue::prompt), IsEmpty()) << prompt;
  }
  for (const char* command : {"ls", "git status", "npm test", "head schema", "apt upgrade"}) {
    EXPECT_THAT(recall(command, Cue::command), IsEmpty()) << command;
  }
  for (const char* path : {"docs/schema.sql", "db/seed.sql", "staging"}) {
    EXPECT_THAT(recall(path, Cue::path), IsEmpty()) << path;
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, MemoryFloor, testing::Values(0, 9, 3000));

}  // namespace
}  // namespace belay::memory
