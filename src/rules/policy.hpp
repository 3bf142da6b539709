// One decision from all the rules: deny beats ask, and ask beats allow.
#pragma once

#include "core/verdict.hpp"
#include "rules/call.hpp"
#include "rules/scope.hpp"

namespace belay {

struct Decision {
  Action action = Action::none;
  /// The deciding rule's id; several for an allowance.
  Strings rules;
  /// For the model.
  std::string message;
  /// Whether the user's `force:` can lift it.
  bool can_be_forced = false;
};

struct RuleMatch {
  const CustomRule* rule;
  /// For a path rule.
  std::string file;
};

class Policy {
 public:
  Policy(const ToolCall& tool, const shell::Script& script, std::string_view folder,
         const Scope& scope);

  [[nodiscard]] Decision decide() const;
  /// The user's rules with this action that match.
  [[nodiscard]] std::vector<RuleMatch> matching(std::string_view action) const;

 private:
  /// The decision of the first custom rule whose action is `setting` and that matches.
  [[nodiscard]] std::optional<Decision> find_restriction(std::string_view setting,
                                                         Action action) const;
  [[nodiscard]] Decision builtin_decision() const;

  const Scope& scope_;
  std::vector<const CustomRule*> custom_;
  Call call_;
};

}  // namespace belay
