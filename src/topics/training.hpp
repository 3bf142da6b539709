// From samples to a vocabulary, and to the margin at which it may block.
#pragma once

#include "topics/history.hpp"
#include "topics/vocabulary.hpp"

namespace belay {

/// With fewer prompts and examples than these, a profile stays with the keyword rule.
constexpr std::int64_t k_prompts_needed = 12;
constexpr std::int64_t k_prompts_needed_in_all = 100;

struct Trained {
  VocabularyTotals totals;
  std::vector<TermCount> counts;
  double threshold = 0;
  /// Shares of held-out prompts: blocked under another profile, and under their own.
  double caught = 0;
  double falsely_blocked = 0;
};

/// Knows no profile while the history is too short.
Trained train(const std::vector<Profile>& profiles, const std::vector<Sample>& samples);

/// The margin that about 1% of prompts like these will pass.
double calibrated_threshold(std::vector<double> margins);

}  // namespace belay
