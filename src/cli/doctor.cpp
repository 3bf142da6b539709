#include "insight/doctor.hpp"

#include <array>
#include <random>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "state/config_loader.hpp"
#include "util/files.hpp"

namespace belay {
namespace {

Findings examine(bool is_summariser, const std::string& scratch) {
  const Project project = project_here();
  if (is_summariser) return {examine_summariser(load_config(project).config.recap, scratch)};
  Findings findings = examine_hosts(project, scratch);
  for (Finding& finding : examine_storage(project)) findings.push_back(std::move(finding));
  return findings;
}

Result<> doctor(const Arguments& arguments) {
  const auto temporary = private_temporary_folder("belay");
  if (!temporary)
    return fail("the doctor needs a temporary folder. Set TMPDIR to one that you can write");
  const std::string scratch = fmt::format("{}/doctor-{}", *temporary, std::random_device()());
  const Findings findings = examine(arguments.has("--summariser"), scratch);
  remove_tree(scratch);

  constexpr std::array<std::pair<std::string_view, Style>, 4> k_labels = {
      {{"ok", Style::green},
       {"note", Style::yellow},
       {"inconclusive", Style::yellow},
       {"failed", Style::red}}};
  std::vector<JsonWriter> rows;
  Health worst = Health::ok;
  for (const auto& [health, subject, message] : findings) {
    const auto& [label, style] = k_labels.at(static_cast<std::size_t>(health));
    worst = std::max(worst, health);
    rows.emplace_back().add("result", label).add("check", subject).add("message", message);
    if (!arguments.json())
      print_line("{} {}: {}", styled(style, fmt::format("{:<6}", label)), subject,
                 made_visible(message));
  }
  if (arguments.json()) print_json(rows);
  if (worst < Health::inconclusive) return {};
  return fail("{}", worst == Health::failed ? "a check failed; its line has the fix"
                                            : "the check was inconclusive");
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor",
          .summary = "Prove that the hooks, the MCP server and the stored data work",
          .example = "belay doctor",
          .options = {{"--summariser", "",
                       "Prove instead that the summariser cannot read files (two model calls)"},
                      k_json_option},
          .run = doctor};
}

}  // namespace belay
