#include "util/quantity.hpp"

#include "util/strings.hpp"

namespace belay {
namespace {

std::int64_t in_unit(std::string_view text, std::string_view suffix, std::int64_t unit) {
  const std::string lowered = lower_ascii(trim(text));
  if (!lowered.ends_with(suffix)) return 0;
  const auto number = to_integer(lowered.substr(0, lowered.size() - suffix.size()));
  return std::clamp<std::int64_t>(number.value_or(0), 0, 1'000'000'000'000) * unit;
}

}  // namespace

std::int64_t parse_count(std::string_view text) {
  return std::max({in_unit(text, "", 1), in_unit(text, "k", 1000), in_unit(text, "m", 1'000'000)});
}

Time parse_duration(std::string_view text) {
  return std::max(
      {in_unit(text, "s", k_second), in_unit(text, "m", k_minute), in_unit(text, "h", k_hour)});
}

}  // namespace belay
