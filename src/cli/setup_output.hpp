// What `init` and `uninstall` share.
#pragma once

#include "cli/command.hpp"
#include "setup/install.hpp"

namespace belay {

constexpr Option k_diff_option{"--dry-run", "", "Show the changes as a diff and write nothing"};

/// Carries out the plan and lists what it did or, on a dry run, prints its diff.
Result<> run_plan(const SetupPlan& plan, bool is_dry_run);

}  // namespace belay
