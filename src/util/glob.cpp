#include "util/glob.hpp"

#include <fnmatch.h>

#include "util/strings.hpp"

namespace belay {
namespace {

bool parts_match(const Views& pattern, const Views& path) {
  // reached[i]: the pattern so far can match the first i parts of the path.
  std::vector<bool> reached(path.size() + 1);
  reached[0] = true;
  for (const std::string_view part : pattern) {
    const std::string wildcard(part);
    std::vector<bool> next(reached.size());
    for (std::size_t i = 0; i < reached.size(); ++i) {
      if (part == "**") {
        next[i] = reached[i] || (i > 0 && next[i - 1]);
      } else if (i > 0 && reached[i - 1]) {
        next[i] = fnmatch(wildcard.c_str(), std::string(path[i - 1]).c_str(), 0) == 0;
      }
    }
    reached = std::move(next);
  }
  return is_in(true, reached);
}

}  // namespace

bool matches_wildcard(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

bool glob_matches(std::string_view pattern, std::string_view path) {
  const std::size_t close = pattern.find('}');
  const std::size_t open = pattern.rfind('{', close);
  if (close != std::string_view::npos && open != std::string_view::npos) {
    const Views choices = split(pattern.substr(open + 1, close - open - 1), ",");
    return std::any_of(choices.begin(), choices.end(), [&](std::string_view choice) {
      return glob_matches(
          std::string(pattern.substr(0, open)).append(choice).append(pattern.substr(close + 1)),
          path);
    });
  }
  Views parts = split(pattern, "/");
  if (parts.size() == 1 && !pattern.starts_with('/')) parts.insert(parts.begin(), "**");
  std::erase(parts, ".");
  return !parts.empty() && parts_match(parts, split(path, "/"));
}

}  // namespace belay
