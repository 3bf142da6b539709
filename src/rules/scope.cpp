#include "rules/scope.hpp"

#include "util/environment.hpp"
#include "util/paths.hpp"

namespace belay {

std::string home_folder() {
  return env("HOME").starts_with('/') ? resolve_links(env("HOME")) : "";
}

bool is_temporary(const std::string& path, const Project& project) {
  const std::string home = home_folder();
  for (const std::string_view folder :
       {env("TMPDIR"), std::string_view("/tmp"), std::string_view("/var/tmp"),
        std::string_view("/var/folders"), std::string_view("/dev/shm")}) {
    if (!folder.starts_with('/')) continue;
    const std::string base = resolve_links(folder);
    if (base == "/" || base == home || path == base || !is_within(path, base)) continue;
    const std::string top = path.substr(0, path.find('/', base.size() + 1));
    const auto is_inside = [&](const std::string& precious) {
      return is_within(precious, top) || precious == base;
    };
    if (!is_inside(project.root) && !is_inside(project.main_root) && !is_inside(home)) return true;
  }
  return false;
}

}  // namespace belay
