#include "rules/builtin.hpp"
#include "rules/command_pattern.hpp"
#include "rules/policy.hpp"
#include "support.hpp"
#include "util/environment.hpp"

namespace belay {
namespace {

/// The commands here are only judged, never run.
class Rules : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    scratch = std::make_unique<Scratch>();
    old_home = env("HOME");
    scratch->write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
    setenv("HOME", (scratch->path() + "/home").c_str(), 1);
    for (const char* name :
         {"BELAY_HOME", "XDG_CONFIG_HOME", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
      unsetenv(name);
    const std::string script = path_from(current_folder(), "tests/fixtures/work_to_lose.sh");
    const auto made =
        run({{"sh", "-c", "git init -qb main repo && cd repo && sh " + shell_quote(script)},
             scratch->path()});
    ASSERT_TRUE(made->succeeded()) << made->output;
    project = find_project(scratch->path() + "/repo");
  }

  static void TearDownTestSuite() {
    setenv("HOME", old_home.c_str(), 1);
    scratch.reset();
  }

  static std::string denying_rule(std::string_view line, const Config& config = {}) {
    const ToolCall tool{.kind = ToolKind::shell,
                        .name = "Bash",
                        .command = std::string(line),
                        .accepts_unchecked_input = true};
    const shell::Script script = shell::parse(line, project.root);
    const Scope scope{config, project, "", false,
                      [](const Process& git) { return *run(git, k_git_question); }};
    return join(Policy(tool, script, project.root, scope).decide().rules, ",");
  }

  static inline std::unique_ptr<Scratch> scratch;
  static inline std::string old_home;
  static inline Project project;
};

TEST_F(Rules, EachRuleHoldsItsExamplesAndCanBeSwitchedOffAlone) {
  ASSERT_EQ(builtin_rules().size(), k_builtin_rule_ids.size());
  for (const BuiltinRule* rule : builtin_rules()) {
    Config without;
    without.rules.builtin.at(
        std::find(k_builtin_rule_ids.begin(), k_builtin_rule_ids.end(), rule->id) -
        k_builtin_rule_ids.begin()) = "off";
    for (const std::string_view line : split_lines(rule->denies)) {
      EXPECT_EQ(denying_rule(line), rule->id) << line;
      EXPECT_EQ(denying_rule(line, without), "") << line;
    }
    for (const std::string_view line : split_lines(rule->passes))
      EXPECT_EQ(denying_rule(line), "") << line;
  }
}

TEST_F(Rules, WhatCannotBeResolvedPassesUnlessItsWordsCouldHoldADeniedCommand) {
  for (const char* line : {"$GIT push -f", "if then git push -f ((", "echo 'open; git push --force",
                           "$(which rm) -rf ~"}) {
    EXPECT_NE(denying_rule(line), "") << line;
  }
  for (const char* line : {"$GIT push", "if then git status ((", "$EDITOR notes",
                           "eval \"$(ssh-agent)\"", "$TOOL allow"}) {
    EXPECT_EQ(denying_rule(line), "") << line;
  }
}

std::string some_denied_line() {
  return *rc::gen::element<std::string>("git push -f", "git push origin +main", "rm -rf /opt/x",
                                        "dd of=/dev/sda", "belay allow");
}

std::string requoted(const std::string& line) {
  Strings words;
  for (const std::string_view word : split(line)) {
    const std::string form =
        *rc::gen::element<std::string>("@", "'@'", "\"@\"", "$'@'", "\\@", "''@");
    words.push_back(replace_all(form, "@", word));
  }
  return join(words, *rc::gen::element<std::string>(" ", "\t", " \\\n "));
}

RC_GTEST_FIXTURE_PROP(Rules, WrappingChainingAndRequotingKeepADenial, ()) {
  std::string line =
      *rc::gen::element<std::string>("", "sudo -u x ", "env A=1 ", "timeout 5 nice ", "command ") +
      requoted(some_denied_line());
  for (int depth = *rc::gen::inRange(0, 4); depth > 0; --depth) {
    const std::string form = *rc::gen::element<std::string>(
        "ls && @", "@\nls", "( @\n)", "echo $( @\n)", "if true; then @\nfi", "f() { @\n}; f",
        "for i in 1 2; do @\ndone", "sh -c %", "eval %", "echo % | bash",
        "find . -exec sh -c % \\;");
    // `echo` would read the backslashes.
    if (form.starts_with("echo %") && contains(line, "\\")) continue;
    line = contains(form, "@") ? replace_all(form, "@", line)
                               : replace_all(form, "%", shell_quote(line));
  }
  RC_ASSERT(!denying_rule(line).empty());
}

RC_GTEST_FIXTURE_PROP(Rules, MereDataPasses, ()) {
  const std::string form = *rc::gen::element<std::string>(
      "echo '@'", "git commit -m \"never @\"", "grep -r '@' .", "cat > notes <<'E'\n@\nE", "ls # @",
      "x='@'", "gh pr create --body \"$(cat <<E\n@\nE\n)\"", "echo @ | wc",
      "python -c 'print(\"@\")'");
  RC_ASSERT(denying_rule(replace_all(form, "@", some_denied_line())).empty());
}

TEST(CommandPattern, ARestrictionHoldsInEverySpelling) {
  using Case = std::tuple<const char*, const char*, bool>;
  for (const auto& [pattern, line, matches] :
       std::vector<Case>{{"git push --force", "git -C . push origin -uf", true},
                         {"git push --force:*", "/usr/bin/git push --forc", true},
                         {"git push --force:*", "git push --force-with-lease", false},
                         {"git push *", "git push", true},
                         {"git push:*", "git pushx", false},
                         {"git push *", "git log push", false},
                         {"npm test", "npm test -- -u", false},
                         {"cargo*", "cargox", true},
                         {"git * --force*", "git fetch origin --force", true},
                         {"rm -rf *", "rm x -f -R", true},
                         {"rm -rf *", "rm -f x", false},
                         {"kubectl delete *", "kubectl -n prod delete pod", true},
                         {"kubectl delete *", "kubectl get delete", false},
                         {"kubectl -n prod *", "kubectl get --namespace=prod x", true},
                         {"kubectl -n prod *", "kubectl -n dev get x", false},
                         {"terraform destroy *", "terraform -chdir=a destroy", true},
                         {"sudo *", "sudo -u a ls", true},
                         {"sudo *", "ls", false},
                         {"git push * main", "git push origin main -u", true},
                         {"git commit --no-verify *", "git commit -m 'no --no-verify'", false},
                         {"git commit --no-verify *", "git commit -anm x", true}}) {
    EXPECT_EQ(matches_in_effect(pattern, shell::parse(line, "/p").commands.at(0)), matches)
        << pattern << " on " << line;
  }
}

}  // namespace
}  // namespace belay
