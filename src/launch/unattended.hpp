// Runs a loop to its end in headless sessions, one after another.
#pragma once

#include <functional>

#include "launch/loop_request.hpp"

namespace belay {

struct RunSummary {
  /// As it ended.
  Loop loop;
  Strings sessions;
  std::string worktree;
  std::string last_reply;
  std::int64_t tokens = 0;
  Strings denied;
  Strings changed_tests;
};

/// Whether the run may start: the hooks are live, and a permission mode is stated.
Result<> check_unattended(const LaunchRequest& request, const Config& config,
                          const std::string& program);

/// The loop must have been offered. It is ended when this returns, and no host is running.
RunSummary run_unattended(LaunchRequest request, const Loop& loop, const Config& config, Caps caps,
                          const Narrator& narrate);

}  // namespace belay
