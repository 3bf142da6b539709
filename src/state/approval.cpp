#include "state/approval.hpp"

#include "state/locations.hpp"
#include "state/stored_record.hpp"

namespace belay {

std::string approval_file(const Project& project) {
  return project_folder(project) + "/allowed.json";
}

Result<RepositoryConfig> read_repository_config(const Project& project) {
  auto shared = read_file(shared_config_file(project));
  if (shared && !*shared && project.main_root != project.root) {
    shared = read_file(shared_config_file({.root = project.main_root}));
  }
  if (!shared) return pass_on(shared);
  auto kept_private = read_file(private_config_file(project));
  if (!kept_private) return pass_on(kept_private);
  return RepositoryConfig{std::move(*shared).value_or(""), std::move(*kept_private).value_or("")};
}

std::optional<RepositoryConfig> allowed_copy(const Project& project) {
  return load_record<RepositoryConfig>(approval_file(project));
}

Result<> allow_copy(const Project& project, const RepositoryConfig& copy) {
  return save_record(approval_file(project), copy);
}

Result<> revoke_allowed_copy(const Project& project) {
  return remove_path(approval_file(project));
}

}  // namespace belay
