#include "audit/audit.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "state/project_identity.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

std::pair<std::string_view, Style> label_of(Severity severity) {
  if (severity == Severity::error) return {"error", Style::red};
  if (severity == Severity::warning) return {"warning", Style::yellow};
  return {"info", Style::dim};
}

void print_flaw(const Flaw& flaw) {
  const auto [label, style] = label_of(flaw.severity);
  print_line("{}:{}: {}: {}", made_visible(flaw.place.file), flaw.place.line, styled(style, label),
             made_visible(one_line(flaw.message)));
  for (const std::string_view line : split_lines(flaw.fix)) print_line("  {}", made_visible(line));
}

Result<> run_audit(const Arguments& arguments) {
  const Project project = look_up_project(current_folder());
  Flaws flaws = audit::audit(project);
  for (Flaw& flaw : flaws) flaw.place.file = relative_to(flaw.place.file, project.root);
  const auto count = [&](Severity severity) {
    return std::count_if(flaws.begin(), flaws.end(),
                         [&](const Flaw& flaw) { return flaw.severity == severity; });
  };
  if (arguments.json()) {
    std::vector<JsonWriter> rows;
    for (const Flaw& flaw : flaws) {
      rows.emplace_back()
          .add("file", flaw.place.file)
          .add("line", flaw.place.line)
          .add("severity", label_of(flaw.severity).first)
          .add("message", flaw.message)
          .add("fix", flaw.fix);
    }
    print_json(rows);
  } else {
    std::for_each(flaws.begin(), flaws.end(), print_flaw);
    print_line("{}Errors: {}. Warnings: {}.", flaws.empty() ? "" : "\n", count(Severity::error),
               count(Severity::warning));
  }
  if (count(Severity::error) == 0) return {};
  return fail("the set-up has errors. Each is listed with its fix");
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "Check the agent's hooks, permissions, instructions, memory and skills",
          .example = "belay audit\nbelay audit --json",
          .options = {k_json_option},
          .run = run_audit};
}

}  // namespace belay
