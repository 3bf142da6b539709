#include "shell/effects.hpp"
#include "shell/options.hpp"
#include "support.hpp"

namespace belay::shell {
namespace {

using testing::ElementsAre;

Effects effects_in(std::string_view line) {
  return effects_of(parse(line, "/p").commands.at(0));
}

void expect_impact(Impact impact, const Views& lines) {
  for (const auto line : lines) EXPECT_EQ(effects_in(line).impact, impact) << line;
}

TEST(ShellEffects, KnowsWhatChangesNothing) {
  expect_impact(Impact::none,
                {"ls -l 2>/dev/null", "echo a >&2", "sed -n '1,5p' f", "find . -name x",
                 "git -C x log -p", "git branch -a", "git stash list", "git clean -n",
                 "gh pr view 1", "curl -so /dev/null u", "awk '{print $1}' f", "tee", "sort f"});
}

TEST(ShellEffects, KnowsWhatChangesSomething) {
  expect_impact(Impact::changes,
                {"> f", "ls > $f", "find . -delete", "git branch x", "git stash", "git commit -n",
                 "npm ci", "python3 -m pip install x", "cargo fmt", "curl -O u"});
}

TEST(ShellEffects, DoesNotVouchForOtherPrograms) {
  expect_impact(Impact::unknown,
                {"make", "./test", "$x", "python -m test", "cargo fmt --check", "sed 's/a/b/w g' f",
                 "awk '{print > \"g\"}' f", "gh api -X POST u", "rg --pre x y"});
}

TEST(ShellEffects, NamesTheFilesThatAreWritten) {
  for (const char* line : {"echo >> f", "tee -a f", "sed -Ei.bak s/a/b/ f", "sed -i '' -e s/a/b/ f",
                           "perl -pi -e s/a/b/ f", "cp a f", "cp -t f a", "dd if=a of=f",
                           "chmod -x f", "chmod 600 f", "truncate -s 0 f", "sort -o f a",
                           "npx prettier --write f", "git -C x log > f", "rm $x f"}) {
    EXPECT_THAT(effects_in(line).written, ElementsAre("/p/f")) << line;
  }
  EXPECT_THAT(effects_in("mv a /b").written, ElementsAre("/p/a", "/b"));
}

TEST(ShellEffects, NamesTheFilesThatAreRead) {
  for (const char* line : {"head -n 3 f", "grep -A 2 x f", "grep -e x f", "a < f", "cp f g"}) {
    EXPECT_THAT(effects_in(line).read, ElementsAre("/p/f")) << line;
  }
}

TEST(ShellOptions, ReadsBundledAbbreviatedAndReorderedFlags) {
  const Options options(
      parse("a x -uofile --mir --forc --out -v y -- -n", "/p").commands.at(0).arguments,
      {.with_value = "-o --output", .without_value = "--mirror --force --force-with-lease"});
  EXPECT_TRUE(options.has("-u"));
  EXPECT_TRUE(options.has("--mirror"));
  EXPECT_FALSE(options.has("-f -v -n --force"));
  EXPECT_THAT(options.values("-o --output"), ElementsAre(Word{"file"}, Word{"-v"}));
  EXPECT_THAT(options.operands(), ElementsAre(Word{"x"}, Word{"y"}, Word{"-n"}));
  EXPECT_EQ(options.separator(), 2);
}

}  // namespace
}  // namespace belay::shell
