#include "cli/setup_output.hpp"

#include "util/terminal.hpp"

namespace belay {

Result<> run_plan(const SetupPlan& plan, bool is_dry_run) {
  if (is_dry_run) {
    for (const FileChange& change : plan.changes) write_out(unified_diff(change));
    print_line("{}", plan.changes.empty() ? "Nothing to change." : "Dry run: nothing was written.");
    return {};
  }
  const auto backups = carry_out(plan);
  if (!backups) return pass_on(backups);
  for (const FileChange& change : plan.changes) {
    const char* verb = !change.before ? "Created" : change.after ? "Updated" : "Removed";
    print_line("{} {}", verb, change.path);
  }
  if (plan.changes.empty()) print_line("Nothing to change.");
  if (!backups->empty()) print_line("Backups are in {}", *backups);
  for (const std::string& note : plan.notes) print_line("{}", styled(Style::yellow, note));
  return {};
}

}  // namespace belay
