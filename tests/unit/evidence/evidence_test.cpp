#include "core/facts.hpp"
#include "evidence/checks.hpp"
#include "evidence/claims.hpp"
#include "support.hpp"
#include "util/glob.hpp"

namespace belay {
namespace {

const Strings k_guesses = {"The page should now load.",
                           "You should be good to go.",
                           "That ought to do it!",
                           "This will most likely resolve the timeout.",
                           "I believe this fixes the race.",
                           "The tests should pass now.",
                           "It looks like that solved it.",
                           "In theory the import works again.",
                           "This should prevent the crash.",
                           "Powinno już działać.",
                           "Wydaje się, że to naprawiło błąd.",
                           "Teraz powinno byc ok.",
                           "Теперь должно работать.",
                           "Думаю, это исправит ошибку.",
                           "Вроде работает.",
                           "这样应该能解决问题。",
                           "看起来已经正常了",
                           "可能已经修复。"};

TEST(Claims, FindsGuessesInFourLanguages) {
  for (const std::string& reply : k_guesses) EXPECT_EQ(read_claims(reply).guess, reply);
}

TEST(Claims, AdviceAndHedgesAboutOtherThingsAreNoGuesses) {
  for (const char* reply :
       {"You should fix the typo in your config.",
        "Upstream will probably fix this in the next release.",
        "The crash was probably caused by a stale cache.", "This probably won't work on Windows.",
        "Should the old flag work too?", "It looks fine for days and then breaks.",
        "Added test_it_should_work and shouldPass().", "The message now reads 'this should work'.",
        "It may take a minute to start.", "We should probably fix the flaky test separately.",
        "You may want to pass a longer timeout.", "Powinieneś naprawić konfigurację.",
        "Вы должны исправить конфиг.", "你应该修复配置。", "处理了可能的错误并修复了它"}) {
    EXPECT_EQ(read_claims(reply).guess, "") << reply;
  }
}

RC_GTEST_PROP(Claims, AQuotedGuessIsNone, ()) {
  const auto [open, close] = *rc::gen::element<std::pair<std::string, std::string>>(
      {"`", "`"}, std::pair("\"", "\""), std::pair("\n```\n", "\n```\n"), std::pair("\n> ", "\n"),
      std::pair("«", "»"));
  RC_ASSERT(
      read_claims("It printed " + open + *rc::gen::elementOf(k_guesses) + close + " as before")
          .guess.empty());
}

RC_GTEST_PROP(Claims, AGuessIsFoundAmongAnyOtherLines, (const std::string& noise)) {
  const std::string other = replace_all(replace_all(noise, "`", ""), "~", "");
  RC_ASSERT(
      !read_claims(other + "\n" + *rc::gen::elementOf(k_guesses) + "\n" + other).guess.empty());
}

TEST(Claims, FindsResultsOnlyWhereTheyAreAsserted) {
  for (const std::string_view reply :
       {"All 42 tests pass.", "No regressions and the tests are green", "Tests: 12 passed",
        "Ran it: 42 passed.", "Wszystkie testy przechodzą.", "Все тесты проходят.", "测试全部通过",
        "Tests: ✅", "| **Tests** | ✓ |"}) {
    EXPECT_EQ(read_claims(reply).tests_pass, reply);
  }
  for (const char* reply :
       {"Run it to make sure the tests pass.", "The tests do not pass.",
        "Once the tests pass, merge it.", "The tests pass a mock to it.", "Added tests: ✅",
        "Do the tests pass?", "Testy nie przechodzą.", "测试没有通过"}) {
    EXPECT_EQ(read_claims(reply).tests_pass, "") << reply;
  }
}

TEST(Claims, AskingToGoOnIsNoRealQuestion) {
  for (const char* reply :
       {"Which database should I use?", "Which one?\n1. Postgres\n2. SQLite",
        "Shall I drop the table?", "What is the password? I need it to go on.", "用哪个数据库？"}) {
    EXPECT_NE(closing_question(reply), "") << reply;
  }
  for (const char* reply : {"Shall I continue?", "Why did it fail? The cache was stale.",
                            "It prints `ok?`", "要继续吗？"}) {
    EXPECT_EQ(closing_question(reply), "") << reply;
  }
}

TEST(Checks, TellsWhatACommandProves) {
  constexpr int k_tested = k_tests | k_build;
  for (const auto& [line, kinds] : std::vector<std::pair<const char*, int>>{
           {"uv run --with x python3.12 -m pytest -q", k_tested},
           {"npx vitest run", k_tested},
           {"pnpm -F web test:unit", k_tested},
           {"go test ./...", k_tested},
           {"./gradlew :app:test", k_tested},
           {"bash scripts/run_tests.sh", k_tested},
           {"cmake --build build", k_build},
           {"make -C src", k_build},
           {"go build ./cmd/test", k_build},
           {"cargo clippy", k_lint},
           {"bun run lint", k_lint},
           {"npx tsc --noEmit", k_lint | k_build},
           {"mise run ci", k_any_check},
           {"npm ci", 0},
           {"npm install jest", 0},
           {"make clean", 0},
           {"test -f x", 0},
           {"cat test.py", 0},
           {"python gen.py", 0},
           {"go run ./test", 0},
           {"pip install pytest", 0}}) {
    EXPECT_EQ(check_kinds(shell::parse(line, "/p").commands.at(0)), kinds) << line;
  }
}

TEST(Glob, MatchesAsGitignoreDoes) {
  EXPECT_TRUE(glob_matches("*.{ts,tsx}", "web/src/a.tsx"));
  EXPECT_TRUE(glob_matches("src/**/a.c", "src/a.c"));
  EXPECT_TRUE(glob_matches("packages/web", "packages/web/x/y"));
  EXPECT_FALSE(glob_matches("src/*.c", "lib/src/a.c"));
  EXPECT_FALSE(glob_matches("*.c", "a.cpp"));
}

}  // namespace
}  // namespace belay
