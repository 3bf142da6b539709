// Ids and sizes in a model's JSON. The library's own conversion wraps or truncates what does not
// fit.
#pragma once

#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace belay {

/// Throws, as the library does for a value of the wrong type.
template <typename Unsigned>
Unsigned whole_number(const nlohmann::json& value) {
  if (!value.is_number_unsigned() ||
      value.get<std::uint64_t>() > std::numeric_limits<Unsigned>::max()) {
    throw std::out_of_range("an id or size is not a whole number in range");
  }
  return value.get<Unsigned>();
}

}  // namespace belay
