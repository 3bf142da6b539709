// toml++, whose parser is compiled once, in toml.cpp.
#pragma once

#define TOML_HEADER_ONLY 0
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <string_view>

namespace belay {

/// toml++ limits the nesting of values but not of dotted keys, on which it would overflow the
/// stack.
toml::parse_result parse_toml(std::string_view text);

}  // namespace belay
