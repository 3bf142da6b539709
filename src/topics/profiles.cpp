#include "topics/profiles.hpp"

namespace belay {
namespace {

std::vector<Profile> generic_profiles() {
  return {
      {.name = "fix",
       .keywords = {"bug", "crash", "error", "broken", "fail", "regression", "debug",
                    "stack trace"},
       .open = true,
       .hint = "Reproduce the fault before you fix it."},
      {.name = "feature",
       .keywords = {"add", "implement", "build", "create", "support"},
       .open = true},
      {.name = "refactor",
       .keywords = {"rename", "clean up", "simplify", "extract", "tidy"},
       .open = true},
      {.name = "docs",
       .keywords = {"documentation", "readme", "changelog", "tutorial"},
       .open = true},
      {.name = "review", .keywords = {"audit", "pull request", "diff"}, .open = true},
      {.name = "plan", .keywords = {"design", "architecture", "roadmap", "proposal"}, .open = true},
      {.name = "general", .open = true},
  };
}

}  // namespace

std::vector<Profile> launch_profiles(const Config& config) {
  std::vector<Profile> profiles = config.profiles.empty() ? generic_profiles() : config.profiles;
  if (find_profile(profiles, k_inbox_profile) == nullptr) {
    profiles.push_back({.name = std::string(k_inbox_profile), .open = true});
  }
  return profiles;
}

Result<const Profile*> require_profile(const std::vector<Profile>& profiles,
                                       std::string_view name) {
  if (const Profile* profile = find_profile(profiles, name)) return profile;
  const Views names = profile_names(profiles);
  return fail("there is no profile \"{}\". Did you mean \"{}\"? The profiles are: {}",
              shorten(name, 60), nearest(name, names), join(names, ", "));
}

bool is_small_model(std::string_view name) {
  const std::string lower = lower_ascii(name);
  return std::ranges::any_of(split(lower, "-./:@["), [](std::string_view part) {
    return is_listed(part, "small haiku luna mini nano");
  });
}

bool is_restrictive(const Profile& profile) {
  return profile.read_only || is_small_model(profile.model);
}

std::string describe_restrictions(const Profile& profile) {
  std::string text = profile.read_only ? "read-only mode" : "";
  append_part(text, is_small_model(profile.model) ? "the small model" : "", " and ");
  return text;
}

std::string profile_briefing(const Profile& profile) {
  std::string briefing =
      fmt::format("This session has one purpose, the \"{}\" profile.", profile.name);
  if (!profile.skill.empty()) briefing += fmt::format(" Load the skill \"{}\".", profile.skill);
  if (!profile.read_first.empty()) briefing += fmt::format(" Read {} first.", profile.read_first);
  append_part(briefing, profile.hint, " ");
  return briefing;
}

}  // namespace belay
