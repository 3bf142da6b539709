#include "shell/walker.hpp"
#include "support.hpp"

namespace belay::shell {
namespace {

std::string one_of(const Strings& choices) {
  return *rc::gen::elementOf(choices);
}

/// `%` stands for the line, and `@` for the line as one quoted word.
std::string within(const std::string& form, const std::string& line) {
  return contains(form, "@") ? replace_all(form, "@", shell_quote(line))
                             : replace_all(form, "%", line);
}

std::string disguised_push() {
  std::string line = one_of({"", "sudo ", "env A=1 ", "timeout 5 ", "command ", "A=1 nohup "});
  for (const char* word : {"git", "push", "-f"}) {
    line +=
        replace_all(one_of({"%", "'%'", "\"%\"", "\\%", "$'%'", "''%", "\\\n%"}), "%", word) + " ";
  }
  for (int depth = *rc::gen::inRange(0, 5); depth > 0; --depth) {
    line = within(one_of({"a && %", "%; a", "a | b | c\n%", "( % )", "{ %; }", "x=$( % )",
                          "a <( % )", "if a; then %; fi", "while a; do %\ndone",
                          "for i in 1; do %; done", "case x in y) %;; esac", "bash -c @", "eval @",
                          "echo @ | sh", "sh <<< @", "find . -exec sh -c @ \\;"}),
                  line);
  }
  return line;
}

bool pushes(const Script& script) {
  return std::ranges::any_of(
      script.commands, [](const Command& command) { return to_line(command) == "git push -f"; });
}

RC_GTEST_PROP(ShellScript, WrappingChainingOrRequotingKeepsACommand, ()) {
  const std::string line = disguised_push();
  RC_LOG() << line;
  RC_ASSERT(pushes(parse(line, "/p")));
  RC_ASSERT(parse(line, "/p").unknown.empty());
}

RC_GTEST_PROP(ShellScript, MakingACommandDataRemovesIt, ()) {
  const auto form =
      one_of({"echo @", "git commit -m @", "x=@", "cat <<'END'\n%\nEND", "a <<< @", "echo @ | a"});
  RC_ASSERT(!pushes(parse(within(form, disguised_push()), "/p")));
}

RC_GTEST_PROP(ShellScript, TheShortRouteAgreesWithTheGrammar, ()) {
  std::string line = "a";
  for (int count = *rc::gen::inRange(0, 12); count > 0; --count) {
    line += one_of({"; ", "\n", " && ", " || ", " | ", " |& ", " & ", " &&\n"});
    line += one_of({"b 'c d'", "cd x", "x=1", "c $x >f", "> f", "set -e", "d $(e | f)", "exit 1"});
  }
  RC_LOG() << line;
  RC_ASSERT(Walker(true).walk(line, "/p") == parse(line, "/p"));
}

RC_GTEST_PROP(ShellScript, NoJumbleHidesTheCommandBeforeIt, ()) {
  std::string line = "first\n";
  for (int count = *rc::gen::inRange(0, 40); count > 0; --count) {
    line += one_of({"(",    ")",    "{ ",  "}",    "$",      "`",      "'",   "\"", "\\",
                    "<<",   "<",    ">",   "&",    "|",      ";",      "\n",  " ",  "a",
                    "=",    "[",    "[[ ", ",",    "..",     "~",      "if ", "fi", "case ",
                    " in ", "for ", "do ", "done", "sh -c ", "xargs ", "! "});
  }
  RC_LOG() << line;
  RC_ASSERT(parse(line, "/p").commands.at(0).program == "first");
}

}  // namespace
}  // namespace belay::shell
