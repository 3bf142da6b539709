// From what was asked for to the host's process. Nothing is started here.
#pragma once

#include "core/config.hpp"
#include "core/loop.hpp"
#include "hosts/host.hpp"
#include "launch/command_line.hpp"

namespace belay {

struct LaunchRequest {
  const Host* host = nullptr;
  /// Null: the session takes its purpose from its first clear prompt.
  const Profile* profile = nullptr;
  /// The profile was inferred from weak evidence: its read-only mode and small model do not apply.
  bool is_profile_tentative = false;
  CommandLine line;
  std::string task;
  Project project;
  std::string folder;
  /// The note that the session takes up. It stays in `folder`, even if its profile says worktree.
  std::string handoff_note;
  /// The loop that the session is to claim.
  std::optional<Loop> loop;
  /// For the later sessions of an unattended run: as in `SessionSpec`.
  std::string resumed_session;
  bool stays_in_folder = false;
};

struct PreparedLaunch {
  Process process;
  Strings warnings;
  /// Empty where the host decides.
  std::string model;
  std::string effort;
};

Result<PreparedLaunch> prepare_launch(const LaunchRequest& request, const Config& config);

}  // namespace belay
