#pragma once

#include "core/project.hpp"
#include "util/result.hpp"
#include "util/strings.hpp"

namespace belay {

constexpr std::string_view k_all_guards = "all";

/// Guard names, or `k_all_guards`.
Strings paused_guards(const Project& project);
Result<> set_paused_guards(const Project& project, const Strings& guards);

/// Whether `paused`, a result of `paused_guards`, covers `guard` by name or as one of all guards.
bool is_guard_paused(std::string_view guard, const Strings& paused);

}  // namespace belay
