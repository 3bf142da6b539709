// Skills and subagents.
#include "audit/checks.hpp"
#include "audit/front_matter.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::audit {
namespace {

bool is_definition(const std::string& path) {
  return path.ends_with(".md") && !is_listed(name_of(path), "README.md CLAUDE.md AGENTS.md");
}

void check_definition(Audit& audit, const std::string& path, std::string_view kind) {
  if (const auto document = Document::open(path, audit.flaws))
    checked_front_matter(*document, kind, audit.flaws);
}

void check_skill(Audit& audit, const std::string& path) {
  if (is_definition(path) && !is_folder(path)) {
    const std::string_view name = name_of(path);
    audit.report({path}, Severity::warning, "a skill loads only from a folder of its own",
                 fmt::format("Move it to {}/SKILL.md.", name.substr(0, name.size() - 3)));
  }
  for (const std::string& file : list_folder(path)) {
    if (name_of(file) == "SKILL.md") {
      check_definition(audit, file, "skill");
    } else if (lower_ascii(name_of(file)) == "skill.md") {
      audit.report({file}, Severity::warning, "this skill does not load where case matters",
                   "Rename it to SKILL.md.");
    }
  }
}

}  // namespace

void check_skills(Audit& audit, const Inventory& inventory) {
  for (const std::string& folder : inventory.skill_folders) {
    for (const std::string& path : list_folder(folder)) check_skill(audit, path);
  }
  for (const std::string& folder : inventory.subagent_folders) {
    for (const std::string& path : list_folder(folder)) {
      if (is_definition(path)) check_definition(audit, path, "subagent");
    }
  }
}

}  // namespace belay::audit
