#include "rules/read_only.hpp"

#include "shell/effects.hpp"
#include "state/locations.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

bool is_plan(std::string_view path) {
  const std::string name = lower_ascii(name_of(path));
  return name.ends_with(".md") &&
         (is_in("plan", split(name, "-_. ")) || name_of(parent_of(path)) == "plans");
}

bool may_be_written(const std::string& named, const Scope& scope) {
  const std::string path = resolve_links(named);
  const std::string notes = notes_folder(scope.config, scope.project).value_or("");
  return is_plan(path) || is_temporary(path, scope.project) ||
         is_within(path, resolve_links(saved_notes_folder(scope.project))) ||
         (!notes.empty() && is_within(path, resolve_links(notes)) &&
          (path.ends_with(".md") || path == resolve_links(notes))) ||
         path == resolve_links(inbox_file(scope.config, scope.project).value_or("/"));
}

/// Whether it changes something that `Effects::written` does not list.
bool changes_more(shell::Command command) {
  for (const shell::Redirect& redirect : std::exchange(command.redirects, {})) {
    if (redirect.writes() && redirect.path.empty()) return true;
  }
  const shell::Effects effects = shell::effects_of(command);
  const bool names_all = !effects.written.empty() && command.program != "git" &&
                         std::all_of(command.arguments.begin(), command.arguments.end(),
                                     [](auto& word) { return word.known; });
  return effects.impact == shell::Impact::changes && !names_all;
}

}  // namespace

bool breaks_read_only(const Call& call, const Scope& scope) {
  const Profile* profile = find_profile(scope.config.profiles, scope.profile);
  if (profile == nullptr || !profile->read_only || !scope.profile_is_declared) return false;
  return std::any_of(call.script.commands.begin(), call.script.commands.end(), changes_more) ||
         !std::all_of(call.written.begin(), call.written.end(),
                      [&](auto& path) { return may_be_written(path, scope); });
}

}  // namespace belay
