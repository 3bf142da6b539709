#include "rules/stash.hpp"

#include <map>

#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

struct StashedFile {
  std::string path;
  /// All zeros for a deleted file.
  std::string blob;
  /// The stashed lines. Empty for a binary file.
  Views lines;
  /// For each distinct line, how often it occurs in the base and in the stashed version.
  std::map<std::string_view, std::pair<int, int>> line_counts;
};

/// `patch` has whole files as context, and no prefixes.
std::vector<StashedFile> parse_patch(std::string_view patch) {
  std::vector<StashedFile> files;
  bool is_in_hunk = false;
  for (const std::string_view line : split_lines(patch)) {
    if (const auto paths =
            line.starts_with("diff --git ") ? after_prefix(line, "diff --git ") : std::nullopt) {
      files.push_back({.path = std::string(paths->substr(0, paths->size() / 2))});
      is_in_hunk = false;
    } else if (files.empty() || line.starts_with('\\')) {
      continue;
    } else if (is_in_hunk) {
      const std::string_view text = line.substr(line.empty() ? 0 : 1);
      auto& [base_count, stashed_count] = files.back().line_counts[text];
      if (!line.starts_with('+')) ++base_count;
      if (line.starts_with('-')) continue;
      ++stashed_count;
      files.back().lines.push_back(text);
    } else if (line.starts_with("@@")) {
      is_in_hunk = true;
    } else if (const Views fields = split(line, " .");
               line.starts_with("index ") && fields.size() > 2) {
      files.back().blob = fields[2];
    }
  }
  return files;
}

/// Whether `content` has the stashed change, possibly merged with others: it equals the stashed
/// version, or has each line that the stash adds or, if it adds none, lacks each that it removes.
bool contains_change(const std::string& content, const StashedFile& file) {
  const Views lines = split_lines(content);
  if (file.line_counts.empty()) return false;
  if (lines == file.lines) return true;
  std::map<std::string_view, int> current_counts;
  for (const std::string_view line : lines) ++current_counts[line];
  bool adds = false;
  bool removes = false;
  bool has_removals = true;
  for (const auto& [line, counts] : file.line_counts) {
    const auto [base_count, stashed_count] = counts;
    if (stashed_count > base_count && current_counts[line] < stashed_count) return false;
    adds = adds || (stashed_count > base_count && !trim(line).empty());
    removes = removes || stashed_count < base_count;
    if (stashed_count < base_count && current_counts[line] >= base_count) has_removals = false;
  }
  return adds || (removes && has_removals);
}

}  // namespace

std::optional<Strings> list_stashed_files(const Repository& repository, const std::string& stash) {
  const auto names = repository.git({"stash", "show", "--name-only", "-z", "--include-untracked",
                                     "--no-renames", "--no-relative", stash});
  if (!names && repository.has_revision("refs/stash") != false) return std::nullopt;
  Strings paths;
  const std::string output = names.value_or("");
  for (const std::string_view name : split_at_nul(output))
    paths.push_back(path_from(repository.get_root(), name));
  return paths;
}

bool is_stash_applied(const Repository& repository, const std::string& stash) {
  const auto patch = repository.git(
      {"stash", "show", "--patch", "--include-untracked", "--unified=1000000", "--full-index",
       "--no-prefix", "--no-renames", "--no-relative", "--no-ext-diff", "--no-textconv", stash});
  if (!patch) return false;
  return std::ranges::all_of(parse_patch(*patch), [&](const StashedFile& file) {
    const std::string path = path_from(repository.get_root(), file.path);
    // A deletion or a change of mode holds no content.
    if (file.blob.find_first_not_of('0') == std::string::npos) return true;
    if (contains_change(read_or_empty(path, 16 * k_mebibyte), file)) return true;
    // The index keeps the stashed side of a conflict as stage 3, also after it is resolved.
    const auto conflicts =
        repository.git({"ls-files", "--unmerged", "--resolve-undo", "--full-name", ":/"});
    if (conflicts && contains(*conflicts, fmt::format("{} 3\t{}\n", file.blob, file.path)))
      return true;
    if (repository.git({"hash-object", "--no-filters", "--", path}) == file.blob + "\n")
      return true;
    const auto commit =
        repository.git({"log", "--max-count=1", "--format=%H", "--find-object=" + file.blob,
                        "--branches", "--not", stash + "^1", "--"});
    return commit && !commit->empty();
  });
}

}  // namespace belay
