// How well a text fits each profile by what the config says of it.
#pragma once

#include <vector>

#include "core/config.hpp"
#include "text/phrase_finder.hpp"

namespace belay {

struct Match {
  const Profile* profile = nullptr;
  /// The words of the text that speak for it.
  Strings words;
  /// The number of keywords found or, from a learned vocabulary, a probability in percent.
  std::size_t score = 0;
};

/// Equal ones keep their order.
void sort_best_first(std::vector<Match>& matches);

/// One for each profile, best first. A stretch of text counts for one keyword only.
std::vector<Match> match_keywords(const std::vector<Profile>& profiles, const PhraseFinder& text);

/// The same, where a profile's name counts as a keyword too.
std::vector<Match> match_names(const std::vector<Profile>& profiles, const PhraseFinder& text);

/// By the words shared with each profile's examples.
std::vector<Match> match_examples(const std::vector<Profile>& profiles, const PhraseFinder& text);

}  // namespace belay
