#pragma once

#include <string_view>

#include "lint/finding.hpp"

namespace belay::lint {

/// The first syntax error, if any, in the text of a JSON, TOML or YAML file.
Findings check_syntax(const std::string& file, std::string_view text);

/// Blanks comments and trailing commas, so that every line keeps its number.
std::string as_strict_json(std::string text);

}  // namespace belay::lint
