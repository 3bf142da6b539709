// What `start` and `resume` share.
#pragma once

#include "cli/command.hpp"
#include "core/handoff.hpp"
#include "launch/request.hpp"

namespace belay {

std::vector<Option> launcher_options();

struct PickedProfile {
  /// Null if no profile fits.
  const Profile* profile = nullptr;
  bool is_tentative = false;
};

/// `--profile`, else the best match for the task, with a question in a tie. `profiles` are the
/// config's `launch_profiles`.
Result<PickedProfile> pick_profile(const Config& config, const std::vector<Profile>& profiles,
                                   const Project& project, const CommandLine& line,
                                   std::string_view task);

/// Prints the command for a dry run, and sees an unattended run to its end. Otherwise becomes the
/// host, and returns only if that failed. `request.loop` is a handed-off loop to go on with, and
/// `resumed` the record of the handoff that the session takes up.
Result<> launch_session(LaunchRequest request, const Config& config,
                        const std::optional<Handoff>& resumed = std::nullopt);

void warn_of_builtin_profiles(const Config& config, const Project& project);

}  // namespace belay
