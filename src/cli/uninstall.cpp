#include "cli/setup_output.hpp"
#include "state/locations.hpp"
#include "state/owner.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

Result<> uninstall(const Arguments& arguments) {
  const bool is_dry_run = arguments.has(k_diff_option.name);
  if (auto person = require_no_agent("belay uninstall"); !person && !is_dry_run) return person;
  const auto plan = plan_uninstall();
  if (!plan) return pass_on(plan);
  if (auto done = run_plan(*plan, is_dry_run); !done || is_dry_run) return done;
  print_line("belay is wired into no host. Your config, and your data in {}, are kept.",
             made_visible(data_folder()));
  return {};
}

}  // namespace

Command uninstall_command() {
  return {.name = "uninstall",
          .summary = "Remove belay's entries from the hosts' settings, and keep your data",
          .example = "belay uninstall --dry-run",
          .options = {k_diff_option},
          .run = uninstall};
}

}  // namespace belay
