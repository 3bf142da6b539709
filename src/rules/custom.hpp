// The user's own rules.
#pragma once

#include "rules/call.hpp"
#include "rules/scope.hpp"

namespace belay {

/// Those for this profile and branch.
std::vector<const CustomRule*> rules_in_force(const Scope& scope);

/// The programs that the `Bash(...)` rules are about.
Views programs_named(const std::vector<const CustomRule*>& rules);

/// What a rule other than `allow` matches in the call: each file for a path rule, otherwise one
/// empty text. Nothing if it does not match.
Strings matches_of(const CustomRule& rule, const Call& call, const Project& project);

/// The `allow` rules that between them cover every part of the call. None if a part is left.
std::vector<const CustomRule*> allowing_rules(const std::vector<const CustomRule*>& rules,
                                              const Call& call, const Project& project);

}  // namespace belay
