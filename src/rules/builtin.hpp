// The rules that are on by default. They deny what destroys work beyond recovery.
#pragma once

#include <span>

#include "core/event.hpp"
#include "rules/scope.hpp"
#include "shell/script.hpp"

namespace belay {

struct CommandInLine {
  const shell::Command& command;
  /// All commands of the same parse. `command` is an element, and a `CommandIndex` indexes it.
  std::span<const shell::Command> commands;
  const Scope& scope;
  const ToolCall& tool;
  /// Another parse of the line resolves the variables and directories that are unknown in this one.
  bool has_resolved_parse = false;

  /// The commands that run before `command`, at most the latest 256.
  [[nodiscard]] std::span<const shell::Command> get_earlier() const {
    const auto earlier = commands.first(&command - commands.data());
    return earlier.last(std::min<std::size_t>(earlier.size(), 256));
  }
  /// Whether `command` runs only if `earlier`, an element of `commands`, has exited 0.
  [[nodiscard]] bool has_succeeded(const shell::Command& earlier) const {
    return is_in(static_cast<shell::CommandIndex>(&earlier - commands.data()),
                 command.prerequisites);
  }
};

/// A description of the work that a command would lose, or nothing if it loses none.
using Loss = std::optional<std::string>;

struct BuiltinMatch {
  BuiltinMatch(bool matches) : is_match(matches) {}
  BuiltinMatch(Loss loss) : is_match(loss.has_value()), detail(std::move(loss).value_or("")) {}

  bool is_match;
  /// Added to the denial's message.
  std::string detail;
};

struct BuiltinRule {
  /// One of `k_builtin_rule_ids`.
  std::string_view id;
  /// What it would do, completing "this ...".
  std::string_view harm;
  std::string_view safer;
  BuiltinMatch (*matches)(const CommandInLine&);
  /// One command a line. A test holds each against a repository with work of every kind to lose.
  std::string_view denies;
  std::string_view passes;
};

std::span<const BuiltinRule> push_rules();
std::span<const BuiltinRule> discard_rules();
std::span<const BuiltinRule> get_history_rules();
std::span<const BuiltinRule> get_delete_rules();
std::span<const BuiltinRule> get_system_rules();
const BuiltinRule& owner_rule();

/// Whether writing to this resolved path would change belay's config, state or data.
bool is_belays_own(const std::string& path, const Scope& scope);

inline std::vector<const BuiltinRule*> builtin_rules() {
  std::vector<const BuiltinRule*> rules = {&owner_rule()};
  for (const auto& group : {push_rules(), discard_rules(), get_history_rules(), get_delete_rules(),
                            get_system_rules()}) {
    for (const BuiltinRule& rule : group) rules.push_back(&rule);
  }
  return rules;
}

}  // namespace belay
