#define TOML_IMPLEMENTATION
// toml++ asserts that a table's name starts well, or under NDEBUG assumes it, and only then checks.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include "util/toml.hpp"

#include "util/saved_text.hpp"

namespace belay {
namespace {

toml::parse_result refusal(const char* why, toml::source_index line) {
  return toml::parse_result(toml::parse_error(why, toml::source_position{line, 1}));
}

}  // namespace

toml::parse_result parse_toml(std::string_view text) {
  constexpr std::ptrdiff_t k_max_depth = 512;
  if (text.find('\0') != std::string_view::npos)
    return refusal("it has NUL bytes, as in UTF-16. Save it as UTF-8", 1);
  if (line_end_of(text) == "\r")
    return refusal("its lines end in CR alone, which TOML forbids. Save it with LF or CRLF", 1);
  toml::source_index number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::string_view keys = line.substr(0, line.find_last_of("=]"));
    if (std::count(keys.begin(), keys.end(), '.') > k_max_depth)
      return refusal("a key is nested past the limit of 512", number);
  }
  return toml::parse(text);
}

}  // namespace belay
