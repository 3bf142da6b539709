#include "shell/scope.hpp"

#include <climits>

#include "shell/options.hpp"
#include "util/environment.hpp"

namespace belay::shell {

std::optional<Word> Scope::value_of(std::string_view name) const {
  if (const auto found = variables.find(name); found != variables.end()) {
    return found->second.value ? std::optional(*found->second.value) : std::nullopt;
  }
  if (const auto number = to_integer(name); number && *number > 0 && parameters) {
    return std::cmp_less_equal(*number, parameters->size()) ? (*parameters)[*number - 1] : Word{};
  }
  std::string_view value;
  if (name == "PWD") value = folder;
  if (name == "OLDPWD") value = previous_folder;
  if (name == "HOME") value = env("HOME");
  if (name == "TMPDIR") value = env("TMPDIR");
  return value.empty() ? std::nullopt : std::optional(Word{std::string(value)});
}

const Words* Scope::find_list(const Part& part) const {
  if (part.text == "@") return parameters.get();
  if (!part.source.starts_with("${") || !part.source.ends_with("[@]}")) return nullptr;
  const auto found = variables.find(part.source.substr(2, part.source.size() - 6));
  return found != variables.end() ? found->second.elements.get() : nullptr;
}

void Scope::set(std::string_view name, Word value) {
  forget(name);
  variables[std::string(name)].value = std::make_shared<const Word>(std::move(value));
}

void Scope::forget(std::string_view name) {
  Variable& variable = variables[std::string(name)];
  variable.value = nullptr;
  variable.elements = nullptr;
}

void Scope::merge(const Scope& other) {
  const auto keep_if_same = [](auto& mine, const auto& theirs) {
    if (mine != theirs) mine = {};
  };
  keep_if_same(folder, other.folder);
  keep_if_same(previous_folder, other.previous_folder);
  keep_if_same(pushed_folders, other.pushed_folders);
  keep_if_same(parameters, other.parameters);
  keep_if_same(exits_on_error, other.exits_on_error);
  keep_if_same(pipefail, other.pipefail);
  for (const auto& [name, theirs] : other.variables) variables.try_emplace(name);
  for (auto& [name, mine] : variables) {
    const auto theirs = other.variables.find(name);
    if (theirs == other.variables.end()) {
      mine.value = nullptr;
    } else {
      keep_if_same(mine.value, theirs->second.value);
    }
  }
  glob_options.merge(other.glob_options);
  functions.insert(other.functions.begin(), other.functions.end());
  may_have_left = may_have_left || other.may_have_left;
}

void Scope::apply(std::string_view program, const Words& arguments) {
  if (is_listed(program, "cd pushd popd")) {
    change_folder(program, arguments);
  } else if (is_listed(program, "export declare typeset local readonly")) {
    declare(program, arguments);
  } else if (is_listed(program, "read unset mapfile readarray getopts let") ||
             (program == "printf" && !arguments.empty() && arguments[0].text == "-v")) {
    for (const Word& word : arguments) forget(leading_name(word.text));
  } else if (is_listed(program, "shopt setopt unsetopt")) {
    const Options options(arguments);
    if (program == "shopt" && !options.has("-s -u")) return;
    for (const Word& name : options.operands())
      glob_options.set_option(name.text, program == "setopt" || options.has("-s"));
  } else if (program == "((") {
    for (const Word& word : arguments) {
      for (const auto name : split(word.text, " ()+-*/%=<>!&|^,;?:$")) forget(name);
    }
  } else if (program == "shift" ||
             (program == "set" && apply_flags(arguments) < arguments.size())) {
    parameters = nullptr;
  } else if (program == "exit" || program == "return") {
    if (arguments.empty() || to_integer(arguments[0].text).value_or(0) == 0) may_have_left = true;
  }
}

std::size_t Scope::apply_flags(const Words& arguments) {
  std::size_t at = 0;
  for (; at < arguments.size(); ++at) {
    const std::string& flag = arguments[at].text;
    if (flag == "--" || flag == "-") return at + 1;
    if (!flag.starts_with('-') && !flag.starts_with('+')) break;
    if (is_listed(flag, "--rcfile --init-file")) ++at;
    if (flag.starts_with("--")) continue;
    const bool on = flag[0] == '-';
    if (contains(flag, "e")) exits_on_error = on;
    if (contains(flag, "u")) rejects_unset = on;
    if (contains(lower_ascii(flag), "o") && ++at < arguments.size()) {
      if (arguments[at].text == "errexit") exits_on_error = on;
      if (arguments[at].text == "nounset") rejects_unset = on;
      if (arguments[at].text == "pipefail") pipefail = on;
      glob_options.set_option(arguments[at].text, on);
    }
  }
  return std::min(at, arguments.size());
}

Scope Scope::child() const {
  Scope scope{.folder = folder, .variables = variables, .functions = functions};
  for (auto& [name, variable] : scope.variables) {
    if (!variable.exported) variable.value = nullptr;
  }
  return scope;
}

void Scope::change_folder(std::string_view program, const Words& arguments) {
  const Options options(arguments);
  const Words& operands = options.operands();
  std::string target;
  if (program == "popd") {
    if (!pushed_folders.empty()) {
      if (arguments.empty()) target = pushed_folders.back();
      pushed_folders.pop_back();
    }
  } else if (operands.empty()) {
    if (program == "cd") target = path_of(value_of("HOME").value_or(Word{}), folder);
  } else if (operands[0].text == "-") {
    target = previous_folder;
  } else if (!operands[0].has_glob) {
    target = path_of(operands[0], folder);
  }
  if (target.size() > PATH_MAX) target.clear();
  if (program == "pushd") pushed_folders.push_back(folder);
  previous_folder = std::exchange(folder, std::move(target));
}

void Scope::declare(std::string_view program, const Words& arguments) {
  const Options options(arguments);
  for (const Word& word : options.operands()) {
    const std::string name(leading_name(word.text));
    const std::size_t sign = assignment_sign(word.text);
    if (sign > 0 && sign == name.size() && !options.has("-i -n -l -u")) {
      set(name, word.from(sign + 1));
    } else if (sign > 0 || program == "local") {
      forget(name);
    }
    if (variables.contains(name) && (program == "export" || options.has("-x"))) {
      variables[name].exported = true;
    }
  }
}

std::string temporary_folder(const Scope& scope) {
  const std::string folder = path_of(scope.value_of("TMPDIR").value_or(Word{}), scope.folder);
  return folder.empty() ? "/tmp" : folder;
}

}  // namespace belay::shell
