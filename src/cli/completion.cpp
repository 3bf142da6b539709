#include "cli/command.hpp"
#include "guards/guard.hpp"
#include "hosts/host.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

constexpr std::string_view k_shells = "bash zsh fish";
constexpr std::string_view k_list_profiles =
    "belay profiles list 2>/dev/null | tail -n +2 | cut -d ' ' -f 1";

/// What may follow the words of `path`.
struct Place {
  std::string path;
  std::string words;
  std::string options;
};

void add_places(const std::string& path, const Command& command, std::vector<Place>& places) {
  Place place{path, "", "--help"};
  for (const Option& option : command.options) append_part(place.options, option.name, " ");
  if (command.operand.name == "SHELL") place.words = k_shells;
  for (const Guard& guard : command.operand.name == "GUARD" ? all_guards() : std::span<Guard>())
    append_part(place.words, guard.name, " ");
  for (const Command& subcommand : command.subcommands) {
    append_part(place.words, subcommand.name, " ");
    add_places(fmt::format("{} {}", path, subcommand.name), subcommand, places);
  }
  places.push_back(std::move(place));
}

/// One branch for each command, a subcommand's before its parent's. `form` gets the path, the words
/// and the options.
std::string branches(
    fmt::format_string<const std::string&, const std::string&, const std::string&> form) {
  std::vector<Place> places;
  add_places("belay", {.options = {{"--version"}}, .subcommands = all_commands()}, places);
  std::string text;
  for (const Place& place : places)
    text += fmt::format(form, place.path, place.words, place.options);
  return text;
}

std::string host_names() {
  std::string names;
  for (const Host& host : all_hosts()) append_part(names, host.name, " ");
  return names;
}

/// Bash and zsh share it. It sets `offered` from `typed`, `previous` and `current`.
std::string posix_choice() {
  return fmt::format(R"(  local offered options
  case "$typed " in
{}  esac
  case $current in -*) offered=$options ;; esac
  case $previous in
    --host) offered='{}' ;;
    --profile) offered=$({}) ;;
  esac
)",
                     branches("    '{} '*) offered='{}' options='{}' ;;\n"), host_names(),
                     k_list_profiles);
}

// A profile's name comes from a config, so it never goes through `compgen -W`, which expands it.
std::string bash_script() {
  return fmt::format(R"sh(_belay() {{
  local typed="belay ${{COMP_WORDS[*]:1:COMP_CWORD-1}}"
  local previous=${{COMP_WORDS[COMP_CWORD-1]}} current=${{COMP_WORDS[COMP_CWORD]}} word
{}  COMPREPLY=()
  while read -r word; do
    [[ -n $word && $word == "$current"* ]] && COMPREPLY+=("$(printf %q "$word")")
  done <<<"${{offered// /$'\n'}}"
  return 0
}}
complete -o default -F _belay belay
)sh",
                     posix_choice());
}

std::string zsh_script() {
  return fmt::format(R"(#compdef belay
_belay() {{
  local typed="belay ${{words[2,CURRENT-1]}}" previous=$words[CURRENT-1] current=$words[CURRENT]
{}  compadd -- ${{=offered}} || _files
}}
if [[ $funcstack[1] == _belay ]]; then _belay "$@"; else compdef _belay belay; fi
)",
                     posix_choice());
}

std::string fish_script() {
  return fmt::format(R"(function __belay_offered
  set -l typed (commandline -opc)
  set typed[1] belay
  set -l offered
  set -l options
  switch "$typed "
{}  end
  string match -q -- '-*' (commandline -ct); and set offered $options
  switch $typed[-1]
    case --host; set offered {}
    case --profile; set offered ({})
  end
  set -q offered[1]; and printf '%s\n' $offered; or __fish_complete_path (commandline -ct)
end
complete -c belay -f -a '(__belay_offered)'
)",
                     branches("    case '{} *'; set offered {}; set options {}\n"), host_names(),
                     k_list_profiles);
}

Result<> completion(const Arguments& arguments) {
  const std::string& shell = arguments.words.front();
  if (!is_listed(shell, k_shells))
    return fail("there are no completions for \"{}\". Name bash, zsh or fish", shorten(shell, 40));
  write_out(shell == "bash" ? bash_script() : shell == "zsh" ? zsh_script() : fish_script());
  return {};
}

}  // namespace

Command completion_command() {
  return {.name = "completion",
          .summary = "Print the completions for a shell",
          .example = "source <(belay completion bash)",
          .operand = {"SHELL", "bash, zsh or fish", true},
          .run = completion};
}

}  // namespace belay
