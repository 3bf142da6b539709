#include "rules/builtin.hpp"
#include "shell/options.hpp"
#include "state/locations.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// The policy also holds every written file against `is_belays_own`, under this rule's name.
BuiltinMatch is_owners_act(const CommandInLine& at) {
  const shell::Command& command = at.command;
  if (command.program != "belay") return false;
  const shell::Options options(command.arguments);
  const shell::Words& words = options.operands();
  if (words.empty() || options.has("-h --help")) return false;
  const std::string_view verb = words[0].text;
  if (verb == "memory")
    return words.size() > 1 && is_listed(words[1].text, "trust review erase link");
  // Without the host's variables, belay would take the agent for the owner.
  if (verb == "hook" || (is_listed(verb, "loop memory") && is_in("env", command.wrappers)))
    return true;
  return !options.has("--dry-run") &&
         (is_listed(verb, "allow pause uninstall") || options.has("--until --plan"));
}

constexpr BuiltinRule k_rule{"owner",
                             "is for belay's owner alone",
                             "ask the user to do it in a terminal of their own",
                             is_owners_act,
                             "belay allow --yes\nenv -i belay loop cancel\nenv -u CLAUDECODE "
                             "/opt/bin/belay pause\necho {} | "
                             "belay hook\nbelay loop start --until=x y\n"
                             "belay memory trust a\nscript -qc 'belay allow' /dev/null\necho x >> "
                             ".belay.toml\nrm ~/.config/belay/config.toml",
                             "belay status\nls | tee /proc/self/fd/3\nbelay allow --help\nbelay "
                             "inbox add allow a pause\ncat "
                             ".belay.toml\nbelay loop start fix it"};

}  // namespace

bool is_belays_own(const std::string& path, const Scope& scope) {
  const Project& project = scope.project;
  if (name_of(path) == ".belay.toml")
    return is_within(path, project.root) || is_within(path, project.main_root);
  if (path == private_config_file(project)) return true;
  if (is_within(path, saved_notes_folder(project)) || path == project_folder(project) + "/INBOX.md")
    return false;
  for (const std::string& own : {config_folder(), state_folder(), data_folder()}) {
    if (is_within(path, own)) return true;
  }
  // A dotfiles repository may hold the real config file.
  return name_of(path).ends_with(".toml") && path == resolve_links(user_config_file());
}

const BuiltinRule& owner_rule() {
  return k_rule;
}

}  // namespace belay
