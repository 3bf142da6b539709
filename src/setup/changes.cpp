#include "setup/changes.hpp"

#include "state/locations.hpp"
#include "state/redact.hpp"
#include "util/diff.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_backups_per_file = 5;

std::string get_backup_root() {
  return data_folder() + "/backups";
}

/// Removes all but the newest backups of `path`, and the directories that this leaves empty.
void prune_backups(const std::string& path) {
  std::vector<std::pair<std::int64_t, std::string>> backups;
  for (const std::string& directory : list_folder(get_backup_root())) {
    if (const auto info = file_info(directory + path))
      backups.emplace_back(info->modified_ns, directory + path);
  }
  std::ranges::sort(backups, std::greater());
  for (std::size_t i = k_max_backups_per_file; i < backups.size(); ++i) {
    std::string entry = backups[i].second;
    while (entry != get_backup_root() && remove_path(entry)) entry = parent_of(entry);
  }
}

std::string unused_backup_folder() {
  const std::string dated = get_backup_root() + "/" + format_time(now(), "%Y-%m-%d-%H%M%S");
  std::string folder = dated;
  for (int count = 2; exists(folder); ++count) folder = fmt::format("{}-{}", dated, count);
  return folder;
}

}  // namespace

std::string unified_diff(const FileChange& change) {
  return fmt::format(
      "--- {}\n+++ {}\n{}", change.before ? change.path : "/dev/null",
      change.after ? change.path : "/dev/null",
      diff_hunks(redact(change.before.value_or("")), redact(change.after.value_or(""))));
}

Strings missing_folders(const std::string& path) {
  Strings folders;
  for (std::string folder = parent_of(resolve_links(path)); !exists(folder) && folder != "/";
       folder = parent_of(folder)) {
    folders.push_back(folder);
  }
  return folders;
}

Result<> check_writable(const std::vector<FileChange>& changes) {
  for (const FileChange& change : changes) {
    if (is_writable(change.path)) continue;
    return fail(
        "{} or its folder is read-only, so nothing was changed. Make it writable, or see the "
        "change with --dry-run and make it yourself",
        resolve_links(change.path));
  }
  return {};
}

Result<std::string> back_up(const std::vector<FileChange>& changes) {
  std::string folder;
  for (const FileChange& change : changes) {
    if (!change.before) continue;
    if (folder.empty()) folder = unused_backup_folder();
    // Under its whole path, since several config folders hold files of one name.
    const auto saved = write_atomically(folder + change.path, *change.before);
    if (!saved) return fail("nothing was changed, for lack of a backup: {}", saved.error().message);
    prune_backups(change.path);
  }
  return folder;
}

Result<> make_change(const FileChange& change) {
  const auto current = read_file(change.path, k_max_host_file_bytes);
  if (!current) return pass_on(current);
  if (*current != change.before) {
    return fail("{} changed while belay was working on it. Run the command again", change.path);
  }
  if (!change.after) return remove_path(resolve_links(change.path));
  return write_atomically(change.path, *change.after, change.mode_if_new);
}

}  // namespace belay
