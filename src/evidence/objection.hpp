// Holds a reply's claims against what was edited and what was run.
#pragma once

#include <optional>

#include "core/config.hpp"
#include "core/facts.hpp"
#include "core/project.hpp"
#include "evidence/claims.hpp"

namespace belay {

struct Objection {
  std::string_view claim;
  /// What is missing, as a clause.
  std::string missing;
};

struct Evidence {
  const EvidenceConfig& config;
  const Project& project;
  const std::vector<CheckRun>& checks;
  /// Not empty.
  const std::vector<CodeChange>& changes;
};

std::optional<Objection> find_objection(const Claims& claims, const Evidence& evidence);

/// Whether any check has passed since the last change.
bool is_verified(const Evidence& evidence);

}  // namespace belay
