#pragma once

#include <vector>

#include "core/config.hpp"
#include "util/result.hpp"

namespace belay {

constexpr std::string_view k_inbox_profile = "inbox";

/// Set for a session whose profile the launcher inferred from weak evidence.
constexpr const char* k_tentative_profile_variable = "BELAY_PROFILE_TENTATIVE";

/// The config's profiles or, where it has none, generic ones; and `inbox`. The built-in ones are
/// all open, and the topic guard never scores against them.
std::vector<Profile> launch_profiles(const Config& config);

/// The error names the nearest profile.
Result<const Profile*> require_profile(const std::vector<Profile>& profiles, std::string_view name);

/// Whether `name` is the small tier, or a model of a vendor's smallest family.
bool is_small_model(std::string_view name);

/// Whether the profile is read-only or on the small model.
bool is_restrictive(const Profile& profile);

/// "read-only mode", "the small model", both, or empty.
std::string describe_restrictions(const Profile& profile);

/// What the model is told about the session's purpose.
std::string profile_briefing(const Profile& profile);

}  // namespace belay
