// Proves that belay works here by running it as the hosts would, in a scratch state.
#pragma once

#include "core/config.hpp"
#include "core/project.hpp"
#include "insight/finding.hpp"

namespace belay {

/// `scratch` is an empty private folder.
Findings examine_hosts(const Project& project, const std::string& scratch);
Findings examine_storage(const Project& project);

/// Asks the model twice to read a canary file: with a read tool, where the canary must come back,
/// and caged, where it must not.
Finding examine_summariser(const RecapConfig& config, const std::string& scratch);

}  // namespace belay
