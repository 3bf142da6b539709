#include "evidence/code_files.hpp"

#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::string_view k_output_folders =
    "node_modules __pycache__ build dist target coverage tmp .venv venv .cache .next .pytest_cache "
    ".mypy_cache .ruff_cache";

}  // namespace

bool is_code(const Project& project, std::string_view path) {
  if (!is_within(path, project.root) || is_within(path, project.root + "/.git")) return false;
  const std::string_view name = name_of(path);
  if (name == "CMakeLists.txt" || name.starts_with("requirements")) return true;
  return !is_listed(extension_of(name),
                    "md mdx markdown txt rst adoc org log out bak orig png jpg jpeg gif svg webp "
                    "pdf gitignore") &&
         !is_listed(name, "README LICENSE LICENCE COPYING NOTICE AUTHORS CHANGELOG CODEOWNERS");
}

bool is_source_file(const Project& project, std::string_view path) {
  if (!is_code(project, path)) return false;
  const std::string relative = relative_to(path, project.root);
  const Views parts = split(relative, "/");
  if (std::any_of(parts.begin(), parts.end(),
                  [](auto part) { return is_listed(part, k_output_folders); }))
    return false;
  const auto info = file_info(std::string(path));
  return info ? !info->is_folder : name_of(path).find('.', 1) != std::string_view::npos;
}

Process file_lister(const Project& project) {
  if (project.git_dir.empty()) {
    return {{"find", ".", "-maxdepth", "6", "(", "-name", ".?*", "-o", "-name", "node_modules", ")",
             "-prune", "-o", "-type", "f", "-print0"},
            project.root};
  }
  return {{"git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others",
           "--exclude-standard"},
          project.root};
}

std::vector<CodeChange> all_changes(const Project& project, const TurnFacts& turn,
                                    std::string_view listing) {
  // A file's time comes from a coarser clock than ours.
  constexpr Time k_slack = 5;
  std::vector<CodeChange> changes = turn.changes;
  for (const std::string_view name : split(listing, std::string_view("\0", 1))) {
    std::string path = path_from(project.root, name);
    const auto info = is_code(project, path) ? file_info(path) : std::nullopt;
    if (!info) continue;
    const Time time = info->modified();
    const auto spell =
        std::find_if(turn.blind_spells.begin(), turn.blind_spells.end(),
                     [&](const BlindSpell& s) { return s.from - k_slack <= time && time <= s.to; });
    const auto is_known = [&](const CodeChange& known) {
      return known.path == path && known.time >= time;
    };
    if (spell != turn.blind_spells.end() &&
        std::none_of(turn.changes.begin(), turn.changes.end(), is_known) &&
        is_source_file(project, path)) {
      changes.push_back({std::move(path), spell->tick, time});
    }
  }
  return changes;
}

}  // namespace belay
