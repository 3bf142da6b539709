// Records that a team shares through git, in `.belay/memory/`. They count only in an allowed
// repository, only for that project, and are unapproved until each owner trusts them.
#pragma once

#include "core/config.hpp"
#include "memory/store.hpp"

namespace belay::memory {

/// With the project's links resolved, and none below its root.
std::string shared_folder(const Project& project);

/// What a record says, without how it has fared here: that is neither shared nor taken on.
Record as_shared(const Record& record);

/// Since the last pick-up, by the files' names, sizes and times. Opens no database.
bool shared_records_changed(const Project& project);
/// The caller has checked that the repository is allowed. Returns how many are new or changed.
Result<std::size_t> pick_up_shared(Store& store, const Project& project);

struct SharedExportReport {
  std::size_t exported_count = 0;
  std::size_t unapproved_count = 0;
  /// Secrets that were stored before `redact` recognised them. They are redacted in the files.
  std::size_t secret_count = 0;
  /// Files that were left unchanged, because they have a change that the owner has not reviewed.
  Strings conflicts;
};

/// Writes the approved ones of `records` to the shared directory.
Result<SharedExportReport> export_shared(Store& store, const Project& project,
                                         const std::vector<Record>& records);

/// For a command or a tool: picks up first, if there is reason and permission to.
Result<Store> open_with_shared(const Project& project, const Config& config);

}  // namespace belay::memory
