#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "hosts/claude/claude.hpp"
#include "hosts/codex/codex.hpp"
#include "launch/command_line.hpp"

namespace belay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// What the host is given, apart from the launcher's own flags.
Strings passed_on(const Launcher& launcher, const Strings& words) {
  const CommandLine line = parse_command_line(words, launcher);
  EXPECT_EQ(line.error, "");
  return host_words(line.host_flags, line.task());
}

TEST(CommandLine, OneLetterMeansDifferentThingsOnEachHost) {
  EXPECT_THAT(passed_on(claude::launcher(), {"-p", "fix", "it"}),
              ElementsAre("-p", "--", "fix it"));
  EXPECT_THAT(passed_on(codex::launcher(), {"-p", "fix", "it"}),
              ElementsAre("-p", "fix", "--", "it"));
}

TEST(CommandLine, AVariadicFlagTakesOneValueUnlessTheTaskStandsElsewhere) {
  const Launcher& host = claude::launcher();
  EXPECT_THAT(passed_on(host, {"--add-dir", "a", "fix", "it"}),
              ElementsAre("--add-dir", "a", "--", "fix it"));
  EXPECT_THAT(passed_on(host, {"fix", "--add-dir", "a", "b"}),
              ElementsAre("--add-dir", "a", "b", "--", "fix"));
  EXPECT_THAT(passed_on(host, {"--add-dir", "a", "b", "--"}), ElementsAre("--add-dir", "a", "b"));
  EXPECT_THAT(passed_on(host, {"--add-dir", "a", "b", "--tools", "Bash", "fix"}),
              ElementsAre("--add-dir", "a", "b", "--tools", "Bash", "--", "fix"));
}

TEST(CommandLine, ShortFlagsMayBeRunTogether) {
  EXPECT_THAT(passed_on(claude::launcher(), {"-cpn", "name", "fix"}),
              ElementsAre("-c", "-p", "-n", "name", "--", "fix"));
}

TEST(CommandLine, WordsThatOnlyResembleFlagsAreTheTask) {
  EXPECT_THAT(passed_on(claude::launcher(), {"--model is ignored", "-", "-5", "---"}),
              ElementsAre("--", "--model is ignored - -5 ---"));
}

TEST(CommandLine, CodexSpellingsOfModelAndEffortAreTheLaunchersOwn) {
  const CommandLine line = parse_command_line(
      {"--model", "a", "-mb", "-c", "model=\"c\"", "--config=model_reasoning_effort=low"},
      codex::launcher());
  EXPECT_EQ(line.value("--model"), "c");
  EXPECT_EQ(line.value("--effort"), "low");
  EXPECT_THAT(line.host_flags, IsEmpty());
}

TEST(CommandLine, AnUnknownFlagIsPassedOnWithAWarning) {
  const CommandLine line = parse_command_line({"--new", "--newer=1", "fix"}, claude::launcher());
  EXPECT_THAT(host_words(line.host_flags, line.task()),
              ElementsAre("--new", "--newer=1", "--", "fix"));
  EXPECT_THAT(line.warnings, ElementsAre(HasSubstr("--new=value")));
}

const Launcher& any_launcher() {
  return all_hosts()[*rc::gen::inRange<std::size_t>(0, all_hosts().size())].launcher();
}

std::string any_of(std::string_view names) {
  return std::string(*rc::gen::elementOf(split(names)));
}

std::string any_flag(const Launcher& launcher, std::string_view names) {
  const std::string name = any_of(names);
  return launcher.normalised({name, {"value"}}).name == name ? name : any_flag(launcher, names);
}

RC_GTEST_PROP(CommandLine, NoValueFallsIntoTheTaskWhereverFlagsStand, ()) {
  const Launcher& launcher = any_launcher();
  const FlagTable table = launcher.flag_table();
  Strings words;
  Strings task;
  Flags flags;
  for (int left = *rc::gen::inRange(0, 12); left > 0; --left) {
    const int kind = *rc::gen::inRange(0, 4);
    if (kind == 0) {
      task.push_back(any_of("fix mcp exec -1 a=b 修复"));
      words.push_back(task.back());
      continue;
    }
    Flag flag{any_flag(launcher, kind == 1 ? table.switches : table.one_value)};
    if (kind > 1) flag.values = {kind == 2 ? any_of("value fix -1") : any_of("value --model --")};
    flag.attached = kind == 3;
    const Strings spelled = host_words({flag}, "");
    words.insert(words.end(), spelled.begin(), spelled.end());
    flags.push_back(flag);
  }
  const CommandLine line = parse_command_line(words, launcher);
  RC_ASSERT(line.error.empty());
  RC_ASSERT(line.task_words == task);
  RC_ASSERT(line.host_flags == flags);
}

RC_GTEST_PROP(CommandLine, AllAfterALoneDoubleDashIsTheTask, (Strings task)) {
  task.insert(task.begin(), any_of("--model --host -p -- mcp"));
  const Launcher& launcher = any_launcher();
  Strings words = {any_of(launcher.flag_table().variadic), "a", "b", "--"};
  words.insert(words.end(), task.begin(), task.end());
  const CommandLine line = parse_command_line(words, launcher);
  RC_ASSERT(line.task_words == task);
  RC_ASSERT(line.own_flags.empty());
  RC_ASSERT(line.host_flags == Flags({{words.front(), {"a", "b"}}}));
}

RC_GTEST_PROP(CommandLine, AFlagThatLacksItsValueIsAnError, ()) {
  const Launcher& launcher = any_launcher();
  const FlagTable table = launcher.flag_table();
  const std::string name = any_of(
      fmt::format("--model --effort --profile --host {} {}", table.one_value, table.variadic));
  Strings words = {"fix", name};
  if (*rc::gen::arbitrary<bool>()) words.insert(words.end(), {any_of("-- --dry-run -x"), "it"});
  RC_ASSERT(parse_command_line(words, launcher).error.starts_with(name + " needs a value"));
}

RC_GTEST_PROP(CommandLine, TheLastModelWinsAndNoneIsPassedOn, ()) {
  Strings words;
  std::string last;
  for (int left = *rc::gen::inRange(1, 6); left > 0; --left) {
    last = fmt::format("model{}", left);
    const std::string spelling =
        any_of("--model|{} --model={} -m|{} -m{} -m={} -c|model={} -cmodel='{}'");
    for (const std::string_view word : split(spelling, "|")) {
      words.push_back(replace_all(word, "{}", last));
    }
  }
  const CommandLine line = parse_command_line(words, codex::launcher());
  RC_ASSERT(line.value("--model") == last);
  RC_ASSERT(host_words(line.host_flags, line.task()).empty());
}

}  // namespace
}  // namespace belay
