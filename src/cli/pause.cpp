#include "cli/command.hpp"
#include "cli/output.hpp"
#include "guards/guard.hpp"
#include "state/owner.hpp"
#include "state/pauses.hpp"

namespace belay {
namespace {

Result<> pause(const Arguments& arguments) {
  if (auto person = require_no_agent("belay pause"); !person) return person;
  const std::string guard(arguments.words.empty() ? k_all_guards : arguments.words.front());
  Views names;
  for (const Guard& known : all_guards()) names.push_back(known.name);
  if (guard != k_all_guards && !is_in(guard, names)) {
    return fail("there is no guard \"{}\". Did you mean \"{}\"? The guards are: {}", guard,
                nearest(guard, names), join(names, ", "));
  }
  const Project project = project_here();
  Strings paused = paused_guards(project);
  if (!is_in(guard, paused)) paused.push_back(guard);
  return set_paused_guards(project, paused).map([&] {
    print_line("Paused in {}: {}. `belay unpause` ends it.", project.main_root, join(paused, ", "));
  });
}

Result<> unpause(const Arguments&) {
  const Project project = project_here();
  const bool was_paused = !paused_guards(project).empty();
  return set_paused_guards(project, {}).map([&] {
    print_line("{} in {}.", was_paused ? "The guards are on again" : "Nothing was paused",
               project.main_root);
  });
}

}  // namespace

Command pause_command() {
  return {.name = "pause",
          .summary = "Silence one guard, or all, in this project's sessions",
          .example = "belay pause topic",
          .operand = {"GUARD", "The guard to pause; all of them if absent"},
          .run = pause};
}

Command unpause_command() {
  return {.name = "unpause", .summary = "End a pause", .example = "belay unpause", .run = unpause};
}

}  // namespace belay
