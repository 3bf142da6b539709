#include "audit/audit.hpp"

#include "audit/checks.hpp"
#include "state/config_loader.hpp"
#include "util/environment.hpp"
#include "util/paths.hpp"

namespace belay::audit {

bool Audit::is_projects(const std::string& file) const {
  return is_within(file, project.root) && project.root != env("HOME");
}

Flaws audit(const Project& project) {
  const auto repository = read_repository_config(project);
  ConfigLayers layers = preview_config(project, repository.value_or(RepositoryConfig()));
  if (!repository) layers.errors.push_back(repository.error().message);
  Audit audit{project, layers, ProjectFiles(project.root)};
  check_config(audit);
  for (const Host& host : all_hosts()) {
    const Inventory inventory = host.inventory(project);
    audit.flaws.insert(audit.flaws.end(), inventory.flaws.begin(), inventory.flaws.end());
    for (const HookCommand& hook : inventory.hooks) check_hook(audit, inventory, hook);
    check_restrictions(audit, inventory);
    const std::vector<Document> instructions = check_instructions(audit, host, inventory);
    if (inventory.memory) check_memory(audit, *inventory.memory, instructions);
    check_skills(audit, inventory);
    check_profiles(audit, host, inventory);
  }

  Flaws flaws = std::move(audit.flaws);
  const auto order = [](const Flaw& flaw) {
    return std::tie(flaw.place.file, flaw.place.line, flaw.severity, flaw.message);
  };
  std::sort(flaws.begin(), flaws.end(),
            [&](const Flaw& a, const Flaw& b) { return order(a) < order(b); });
  // Both hosts may load one file.
  flaws.erase(std::unique(flaws.begin(), flaws.end()), flaws.end());
  return flaws;
}

}  // namespace belay::audit
