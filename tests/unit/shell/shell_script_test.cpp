#include "shell/script.hpp"
#include "support.hpp"
#include "util/environment.hpp"

namespace belay::shell {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Cases = std::vector<std::pair<std::string, std::string>>;

std::string lines_of(const Script& script) {
  std::string lines;
  for (const Command& command : script.commands) append_part(lines, to_line(command), "; ");
  return lines;
}

void expect_commands(const Cases& cases) {
  for (const auto& [line, expected] : cases) {
    const Script script = parse(line, "/p");
    EXPECT_EQ(lines_of(script), expected) << line;
    EXPECT_THAT(script.unknown, IsEmpty()) << line;
  }
}

Command last_of(std::string_view line) {
  const Script script = parse(line, "/p");
  return script.commands.at(script.commands.size() - 1);
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(ShellScript, FindsCommandsInEveryConstruct) {
  expect_commands({
      {"a && b || c; d | e &", "a; b; c; d; e"},
      {"if a\nthen\nb | c | d\ne && f\nelse g; fi", "a; b; c; d; e; f; g"},
      {"while a; do b; done < f", "a; b"},
      {"for x in 1 2\ndo a $x; done", "a 1; a 2"},
      {"case $(a)\nin\n(x|y)\nb;;\n$(c)) d\nesac", "a; b; c; d"},
      {"a $(case x in y) b;; esac)", "b; a $(case x in y) b;; esac)"},
      {"f()\n{ a \"$@\"; }; g() { b; }; f 1 2", "a 1 2"},
      {"x=`a`; y=${z:-$(b)}; w=($(c) <(d))", "a; b; c; d"},
      {"time (a) # b", "a"},
      {"cat <<A <<-'B' && c\n$(a)\nA\n\t$(b)\n\tB\nd", "a; cat; c; d"},
      {"a \"$(cat <<'E'\nit's )\nE\n)\"", "cat; a 'it'\\''s )'"},
      {"a >f b 2>&1 c", "a b c"},
  });
}

TEST(ShellScript, LooksThroughWrappers) {
  expect_commands({
      {"sudo -u x env -i A=1 timeout -k 1 5 nice -n 3 /bin/a -n", "a -n"},
      {"command -v a", "command -v a"},
      {"bash -o pipefail -lc 'a \"$1\"' _ x", "a x"},
      {"eval 'a;' b", "a; b"},
      {"echo a | sh", "echo a; a"},
      {"sh <<< a", "a"},
      {"echo x y | xargs -n1 a", "echo x y; a x y"},
      {"echo x | xargs -I% a %.c", "echo x; a x.c"},
      {"git -c alias.p='push -f' p o", "git p o; git push -f o"},
  });
  const Command found = last_of("A=1 sudo find src -exec rm {} +");
  EXPECT_THAT(found.wrappers, ElementsAre("sudo", "find"));
  EXPECT_THAT(found.assignments, ElementsAre(Assignment{"A", {"1"}}));
  EXPECT_EQ(found.arguments.at(0).known_prefix(), "src/");
}

TEST(ShellScript, ResolvesWords) {
  expect_commands({
      {R"(\a "b"'c' $'\x2df' x{1,2{a,b}} {1..2})", "a bc -f x1 x2a x2b 1 2"},
      {"x='1 2'; a $x \"$x\"", "a 1 2 '1 2'"},
      {"a $PWD \"$(pwd)/x\"", "pwd; a /p /p/x"},
      {"b && x=1 && a $x", "b; a 1"},
      {"TMPDIR=/t; a $(mktemp -d)", "mktemp -d; a /t/tmp.XXXXXXXXXX"},
  });
  EXPECT_EQ(last_of("a ~/x").arguments.at(0).text, std::string(env("HOME")) + "/x");
  EXPECT_THAT(last_of("a *.c '*.c' /x/$y").arguments,
              ElementsAre(Word{"*.c", true, true}, Word{"*.c"}, Word{"/x/$y", false, false, 3}));
}

TEST(ShellScript, DoesNotGuessAConditionalValue) {
  for (const char* line : {"b && x=1; a $x", "(x=1); a $x", "x=1 | b; a $x", "x=1 a $x",
                           "x=1; if b; then x=2; fi; a $x", "x=1; read x; a $x",
                           "x=1; sh -c 'a $x'", "x=1; while b; do y=$x; x=2; a $y; done"}) {
    EXPECT_FALSE(last_of(line).arguments.at(0).known) << line;
  }
}

TEST(ShellScript, FollowsTheFolder) {
  for (const auto& [line, folder] : Cases{{"cd x && a", "/p/x"},
                                          {"cd x || exit 1; a", "/p/x"},
                                          {"cd x || true; a", ""},
                                          {"b && cd x; a", ""},
                                          {"(cd x); a", "/p"},
                                          {"cd $x; a", ""},
                                          {"pushd /x; popd; a", "/p"},
                                          {"env -C x git -C ../y status", "/p/y"}}) {
    EXPECT_EQ(last_of(line).folder, folder) << line;
  }
}

TEST(ShellScript, KnowsWhetherSuccessOfTheLineMeansSuccessOfACommand) {
  const auto decides = [](std::string_view line) {
    return std::ranges::any_of(parse(line, "/p").commands, [](const Command& command) {
      return command.program == "t" && command.decides_status;
    });
  };
  for (const char* line :
       {"t", "t && a", "a; t", "a | t", "set -o pipefail; t | a", "set -e; t; a", "t || exit 1; a",
        "a || b && t", "(t) && a", "timeout 5 bash -ec 't; a'"}) {
    EXPECT_TRUE(decides(line)) << line;
  }
  for (const char* line :
       {"t | a", "t; a", "t || true", "a || t", "t &", "! t", "! a | t", "a $(t)",
        "set -e; t && a; b", "set -e; { a && t; }; b", "(set -e; t; a) && b", "a && exit 0; t",
        "if a; then t; fi", "t || exit 0", "t 'x"}) {
    EXPECT_FALSE(decides(line)) << line;
  }
}

TEST(ShellScript, ReportsWhatItCannotReadAndStillRecoversCommands) {
  for (const char* line :
       {"a; b 'x", "a; fi", "if a; then", "a; $b c", "a | sh", "a; eval \"$x\"", "a; sh <(b)"}) {
    const Script script = parse(line, "/p");
    EXPECT_EQ(script.commands.at(0).program, "a") << line;
    EXPECT_FALSE(script.unknown.empty()) << line;
  }
}

TEST(ShellScript, ALineBeyondABoundIsUnknown) {
  for (const std::string& line :
       {repeated("$(", 5000), repeated("${x:-", 5000), repeated("eval ", 5000),
        repeated("{ ", 5000) + "a" + repeated("; }", 5000), "a " + repeated("{a,b}", 50),
        "x=a; " + repeated("x=$x$x; ", 50),
        repeated("for x in 1 2 3; do ", 30) + "a" + repeated("; done", 30)}) {
    EXPECT_THAT(parse(line, "/p").unknown, ElementsAre(line)) << line.substr(0, 20);
  }
}

TEST(ShellScript, ReadsPastAHugeHereDocument) {
  const Script script =
      parse("cat > f <<E\n" + repeated("git push $f (\n", 400'000) + "E\na", "/p");
  EXPECT_EQ(lines_of(script), "cat; a");
  EXPECT_THAT(script.unknown, IsEmpty());
}

}  // namespace
}  // namespace belay::shell
