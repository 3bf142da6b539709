// Finding a function in source text, by layout and not by grammar, so that any language will do.
#pragma once

#include <optional>
#include <string_view>

namespace belay::memory {

/// The lines of the first definition of `name`: its header, and what is indented below that.
std::optional<std::string_view> find_definition(std::string_view source, std::string_view name);

/// Whether `name` stands in the text as a whole word.
bool mentions(std::string_view text, std::string_view name);

}  // namespace belay::memory
