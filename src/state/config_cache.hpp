// Parsing TOML would be half of a hook's work, so hooks keep the result as JSON.
#pragma once

#include <optional>

#include "core/project.hpp"
#include "state/config_parser.hpp"

namespace belay {

/// `key` stands for all that the config was made from. The result knows no origins.
std::optional<ConfigLayers> cached_config(const Project& project, std::string_view key);

/// For layers without errors. A cache that cannot be written only costs time.
void cache_config(const Project& project, std::string_view key, ConfigLayers& layers);

}  // namespace belay
