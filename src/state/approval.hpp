// A repository's config counts only as the copy that its owner allowed.
#pragma once

#include <optional>
#include <string>

#include "core/project.hpp"
#include "util/result.hpp"

namespace belay {

/// The text of `.belay.toml` and of the private `belay.toml`; empty where there is none.
struct RepositoryConfig {
  std::string shared;
  std::string kept_private;

  bool operator==(const RepositoryConfig&) const = default;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("shared", shared);
    visit("private", kept_private);
  }
};

/// A worktree without a `.belay.toml` of its own has the main worktree's.
Result<RepositoryConfig> read_repository_config(const Project& project);

std::string approval_file(const Project& project);
std::optional<RepositoryConfig> allowed_copy(const Project& project);
Result<> allow_copy(const Project& project, const RepositoryConfig& copy);
Result<> revoke_allowed_copy(const Project& project);

}  // namespace belay
