#include "rules/path_pattern.hpp"

#include "util/files.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

struct Anchored {
  /// Resolved, with the pattern's leading plain folders in it.
  std::string base;
  std::string glob;
  bool floats = false;
};

Anchored anchored(std::string_view pattern, const Project& project) {
  if (!pattern.starts_with("//") && !pattern.starts_with("~/")) {
    return {project.root, std::string(pattern),
            !pattern.starts_with('/') && !pattern.starts_with("./")};
  }
  const std::string whole = user_path_from("/", pattern);
  const std::size_t slash = whole.rfind('/', whole.find_first_of("*?[{"));
  return {resolve_links(whole.substr(0, slash + 1)), whole.substr(slash)};
}

bool matches(const Anchored& pattern, const std::string& path) {
  return is_within(path, pattern.base) &&
         glob_matches(pattern.glob, relative_to(path, pattern.base));
}

bool matches_anywhere(const Anchored& pattern, const std::string& path, const Project& project) {
  if (!pattern.floats) return matches(pattern, path);
  // Outside the project only a bare name counts: `src/**` does not mean /usr/src.
  if (!is_within(path, project.root))
    return !contains(pattern.glob, "/")
               ? glob_matches(pattern.glob, name_of(path))
               : pattern.glob.starts_with("**/") && glob_matches(pattern.glob, path);
  return glob_matches("**/" + pattern.glob, relative_to(path, project.root));
}

}  // namespace

bool path_matches_exactly(std::string_view pattern, const std::string& path,
                          const Project& project) {
  return matches(anchored(pattern, project), resolve_links(path));
}

bool path_matches_in_effect(std::string_view pattern, const std::string& path,
                            const Project& project) {
  const Anchored wanted = anchored(pattern, project);
  const auto is_wanted = [&](const std::string& file) {
    return matches_anywhere(wanted, file, project) ||
           matches_anywhere(wanted, resolve_links(file), project);
  };
  if (is_wanted(path)) return true;
  const std::string_view name = name_of(path);
  if (name.find_first_of("*?[") == std::string_view::npos) return false;
  const Strings files = list_folder(parent_of(path));
  return std::any_of(files.begin(), files.end(), [&](const std::string& file) {
    return (name.starts_with('.') || !name_of(file).starts_with('.')) &&
           glob_matches(name, name_of(file)) && is_wanted(file);
  });
}

bool folder_holds(std::string_view pattern, const std::string& folder, const Project& project) {
  const Anchored wanted = anchored(pattern, project);
  const std::string plain = wanted.glob.substr(0, wanted.glob.find_first_of("*?[{"));
  const std::string place = path_from(wanted.base, "./" + plain);
  return !plain.empty() && is_within(place, resolve_links(folder)) && exists(place);
}

}  // namespace belay
