#include "lint/cargo.hpp"

#include "state/notices.hpp"
#include "util/file.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::lint {
namespace {

constexpr std::size_t k_max_target_count = 6;
constexpr std::int64_t k_max_total_bytes = std::int64_t{5} << 30;

/// Holds the workspace's path. Its modification time is that of the latest run.
std::string get_workspace_marker(const std::string& home) {
  return home + "/workspace";
}

/// Runs cargo on links to the workspace's entries, so that it writes its own copy of Cargo.lock.
Result<Finished> run_in_mirror(const Job& job, const RunOptions& options) {
  Process process = job.process;
  process.folder = job.home + "/mirror";
  remove_tree(process.folder);
  Result<> made = make_folders(process.folder);
  for (const std::string& entry : list_folder(job.process.folder)) {
    if (!made) break;
    const std::string path = path_from(process.folder, name_of(entry));
    made = name_of(entry) == "Cargo.lock"
               ? write_atomically(path, read_or_empty(entry, 16 * k_mebibyte))
               : make_link(path, entry);
  }
  return made ? run(process, options) : pass_on(made);
}

std::int64_t measure_tree_bytes(const std::string& root) {
  std::int64_t total = 0;
  for (Strings pending = {root}; !pending.empty();) {
    const std::string directory = std::move(pending.back());
    pending.pop_back();
    for (std::string& entry : list_folder(directory)) {
      const FileInfo info = file_info(entry).value_or(FileInfo());
      total += info.size;
      if (info.is_folder && resolve_links(entry) == entry) pending.push_back(std::move(entry));
    }
  }
  return total;
}

}  // namespace

Result<Finished> run_cargo(const Job& job, const RunOptions& options) {
  std::ignore = write_atomically(get_workspace_marker(job.home), job.process.folder);
  if (exists(job.process.folder + "/Cargo.lock")) {
    Process process = job.process;
    process.argv.emplace_back("--locked");
    auto finished = run(process, options);
    if (!finished || !contains(finished->output, "--locked was passed")) return finished;
  }
  return run_in_mirror(job, options);
}

void prune_cargo_targets(const Job& job) {
  std::vector<std::pair<std::int64_t, std::string>> homes;
  for (std::string& home : list_folder(parent_of(job.home))) {
    if (!is_folder(home + "/cache/target")) continue;
    const FileInfo marker = file_info(get_workspace_marker(home)).value_or(FileInfo());
    homes.emplace_back(marker.modified_ns, std::move(home));
  }
  std::ranges::sort(homes, std::greater());
  std::size_t kept_count = 0;
  std::int64_t kept_bytes = 0;
  for (const auto& [used_ns, home] : homes) {
    const std::string target = home + "/cache/target";
    const bool is_orphan = used_ns != 0 && !is_folder(read_or_empty(get_workspace_marker(home)));
    if (!is_orphan && kept_count < k_max_target_count) {
      const std::int64_t bytes = measure_tree_bytes(resolve_links(target));
      // Removing an oversized directory after each run would make every check a full build.
      const auto is_reset_due = [&] {
        return is_first_time(fmt::format("reset {} {}", job.home, now() / k_day)).value_or(false);
      };
      if (kept_bytes + bytes <= k_max_total_bytes || (home == job.home && !is_reset_due())) {
        ++kept_count;
        kept_bytes += bytes;
        continue;
      }
    }
    // The lock is held while a check uses the directory.
    if (const auto slot = File::lock(home + "/slot", 0600, 0)) remove_tree(target);
  }
}

}  // namespace belay::lint
