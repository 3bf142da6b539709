// Wires belay into hosts and out again. Planning writes nothing.
#pragma once

#include "hosts/host.hpp"
#include "setup/changes.hpp"
#include "setup/receipt.hpp"

namespace belay {

struct Target {
  const Host* host = nullptr;
  /// 0: left as it is.
  std::int64_t compaction_window = 0;
};

struct SetupPlan {
  std::vector<FileChange> changes;
  Strings notes;
  /// As it is to be afterwards.
  Receipt receipt;
  /// Removed afterwards, if they are empty.
  Strings spare_folders;
};

/// Those whose executable or config folder is there.
std::vector<const Host*> found_hosts();

Result<SetupPlan> plan_install(const std::vector<Target>& targets);
/// Covers the hosts' present folders and every file in the receipt.
Result<SetupPlan> plan_uninstall();

/// Returns the folder of the backups; empty if none was needed.
Result<std::string> carry_out(const SetupPlan& plan);

}  // namespace belay
