#pragma once

#include "core/project.hpp"
#include "state/approval.hpp"
#include "state/config_parser.hpp"

namespace belay {

/// Whether BELAY_OFF mutes belay.
bool is_switched_off();

/// The user's config with, over it, as much of the repository's as its owner has allowed.
ConfigLayers load_config(const Project& project);
/// The same without origins, from a cache where it can. Also keeps the user's last good config.
ConfigLayers load_config_for_hook(const Project& project);

/// What would be in force if `repository` were allowed.
ConfigLayers preview_config(const Project& project, const RepositoryConfig& repository);

}  // namespace belay
