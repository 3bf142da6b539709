#include "audit/project_files.hpp"

#include "util/files.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay::audit {
namespace {

constexpr std::size_t k_max_paths = 20'000;
constexpr std::string_view k_generated =
    ".git node_modules .venv venv build dist target out coverage .next tmp __pycache__";

}  // namespace

ProjectFiles::ProjectFiles(std::string root) : root_(std::move(root)) {
  const std::string text = read_or_empty(root_ + "/.gitignore");
  for (const std::string_view line : split_lines(without_bom(text))) {
    if (!trim(line).empty() && line[0] != '#' && line[0] != '!') ignored_.emplace_back(trim(line));
  }
}

bool ProjectFiles::is_generated(std::string_view relative) const {
  const Views parts = split(relative, "/");
  const auto is_made = [](std::string_view part) { return is_listed(part, k_generated); };
  const auto ignores = [&](const std::string& glob) { return glob_matches(glob, relative); };
  return contains(relative, ".local.") || std::any_of(parts.begin(), parts.end(), is_made) ||
         std::any_of(ignored_.begin(), ignored_.end(), ignores);
}

bool ProjectFiles::has_anywhere(std::string_view relative) {
  if (!paths_) {
    paths_.emplace();
    walk(root_);
  }
  const std::string ending = path_from("/", relative);
  return paths_->size() >= k_max_paths ||
         std::any_of(paths_->begin(), paths_->end(),
                     [&](const std::string& path) { return path.ends_with(ending); });
}

void ProjectFiles::walk(const std::string& folder) {
  for (const std::string& path : list_folder(folder)) {
    if (paths_->size() >= k_max_paths) return;
    const std::string relative = relative_to(path, root_);
    paths_->push_back("/" + relative);
    if (is_folder(path) && !is_generated(relative) && resolve_links(path) == path) walk(path);
  }
}

}  // namespace belay::audit
