// Which profile a task asks for. Starting an editing task read-only or on the small model costs far
// more than the reverse, so a profile with either restriction needs more than a keyword.
#pragma once

#include "core/config.hpp"
#include "core/project.hpp"

namespace belay {

struct ProfileChoice {
  /// The profiles that fit best and equally well; empty if none fits.
  std::vector<const Profile*> candidates;
  /// The one candidate sets the purpose, but neither read-only mode nor the small model applies.
  bool is_tentative = false;
  /// A restrictive profile that scored best and was not chosen, or null.
  const Profile* rejected = nullptr;
};

/// A task for a loop never gets a read-only profile.
ProfileChoice choose_profile(const std::vector<Profile>& profiles, const Project& project,
                             std::string_view task, bool is_for_loop);

}  // namespace belay
