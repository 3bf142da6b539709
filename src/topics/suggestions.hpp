// Drafts profiles from the prompts of past sessions.
#pragma once

#include <vector>

#include "core/config.hpp"

namespace belay {

struct Suggestion {
  /// Its name, keywords and examples. The name is none of the existing ones.
  Profile profile;
  std::size_t prompts = 0;
};

/// `sessions` hold the `topic_words` of their prompts, the latest session first. Largest first.
std::vector<Suggestion> suggest_profiles(const std::vector<Strings>& sessions,
                                         const std::vector<Profile>& existing);

}  // namespace belay
