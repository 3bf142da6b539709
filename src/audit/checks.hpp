// The checks, one file each, and what they share.
#pragma once

#include "audit/markdown.hpp"
#include "audit/project_files.hpp"
#include "core/project.hpp"
#include "hosts/host.hpp"
#include "state/config_parser.hpp"
#include "util/result.hpp"

namespace belay::audit {

struct Audit {
  void report(Place place, Severity severity, std::string message, std::string fix) {
    flaws.push_back({std::move(place), severity, std::move(message), std::move(fix)});
  }
  /// The user's own files hold for every project, so they cannot be held to this one's paths.
  [[nodiscard]] bool is_projects(const std::string& file) const;

  const Project& project;
  /// With the repository's config, allowed or not. Nothing in it is acted on.
  const ConfigLayers& layers;
  ProjectFiles files;
  Flaws flaws;
};

void check_hook(Audit& audit, const Inventory& inventory, const HookCommand& hook);
void check_restrictions(Audit& audit, const Inventory& inventory);
void check_prohibitions(Audit& audit, const Document& document);
void check_cited_paths(Audit& audit, const Document& document);
/// Returns the files that load, imports included.
std::vector<Document> check_instructions(Audit& audit, const Host& host,
                                         const Inventory& inventory);
void check_memory(Audit& audit, const HostMemory& memory,
                  const std::vector<Document>& instructions);
void check_skills(Audit& audit, const Inventory& inventory);
void check_profiles(Audit& audit, const Host& host, const Inventory& inventory);
void check_config(Audit& audit);

}  // namespace belay::audit
