#include "insight/doctor.hpp"
#include "memory/import.hpp"
#include "memory/shared.hpp"
#include "memory/store.hpp"
#include "state/config_loader.hpp"
#include "state/locations.hpp"
#include "state/pauses.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

void check_config(const Project& project, Findings& findings) {
  const ConfigLayers layers = load_config(project);
  const std::size_t before = findings.size();
  for (const std::string& error : layers.errors)
    findings.push_back({Health::failed, "config", error + " (mend that line)"});
  for (const std::string& notice : layers.notices)
    findings.push_back({Health::note, "config", notice});
  if (!layers.config.enabled)
    findings.push_back(
        {Health::note, "config", "belay is switched off by " + layers.origin_of("enabled")});
  if (is_switched_off())
    findings.push_back(
        {Health::note, "config", "BELAY_OFF is set, which mutes sessions started from here"});
  if (!paused_guards(project).empty())
    findings.push_back({Health::note, "config", "paused here; `belay unpause` ends that"});
  if (findings.size() == before) findings.push_back({Health::ok, "config", "no errors"});
}

Result<std::string> check_database(const Project& project) {
  constexpr std::int64_t k_largest_log = 64 * k_mebibyte;
  const std::string path = memory::database_file();
  const auto info = file_info(path);
  if (!info) return "none yet";
  auto store = memory::Store::open(project, memory::Store::Caller::command);
  const auto is_stale = store.and_then([](memory::Store& opened) {
    return opened.verify().and_then([&] { return opened.needs_reindex(); });
  });
  if (!is_stale)
    return fail("{}. Restore {} from a backup, or move it aside", is_stale.error().message, path);
  if (*is_stale) return fail("its index is from another version. Run `belay memory reindex`");
  const std::int64_t log = file_info(path + "-wal").value_or(FileInfo()).size;
  if (log > k_largest_log) {
    return fail(
        "its write-ahead log has grown to {} MiB. Close whatever holds {} open, then run `belay "
        "memory reindex`",
        log >> 20, path);
  }
  return fmt::format("sound; {} KiB, and {} KiB of write-ahead log", info->size >> 10, log >> 10);
}

/// The first of belay's own files that others can read.
std::string find_exposed(const std::string& folder, int depth) {
  for (const std::string& path : list_folder(folder)) {
    const auto info = file_info(path);
    // What checkers keep there is theirs, and links lead into the project.
    if (!info || name_of(path) == "lint") continue;
    if (!info->is_private()) return path;
    if (std::string exposed = info->is_folder && depth > 0 ? find_exposed(path, depth - 1) : "";
        !exposed.empty())
      return exposed;
  }
  return {};
}

Result<std::string> check_files() {
  for (const std::string& folder : {state_folder(), data_folder()}) {
    const std::string probe = folder + "/doctor-probe";
    if (const auto written =
            write_atomically(probe, "probe").and_then([&] { return remove_path(probe); });
        !written) {
      return fail("{}. Make room or mend its permissions, or set BELAY_HOME",
                  written.error().message);
    }
    if (const std::string exposed = find_exposed(folder, 4); !exposed.empty()) {
      return fail("others can read {}. Run `chmod -R go-rwx {}`", exposed, shell_quote(folder));
    }
  }
  if (const auto config = file_info(user_config_file()); config && (config->mode & 0002) != 0) {
    return fail("anyone can change your config, and so run programs as you. Run `chmod o-w {}`",
                shell_quote(user_config_file()));
  }
  return "writable and private";
}

}  // namespace

Findings examine_storage(const Project& project) {
  Findings findings;
  check_config(project, findings);
  findings.push_back(finding_of("database", check_database(project)));
  for (const std::string& skipped : memory::read_folder(memory::shared_folder(project)).skipped)
    findings.push_back({Health::note, "memory", "not picked up: " + skipped});
  findings.push_back(finding_of("files", check_files()));
  return findings;
}

}  // namespace belay
