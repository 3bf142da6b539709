// A project's learned vocabulary on disk: making it, opening it and forgetting it.
#pragma once

#include "core/project.hpp"
#include "topics/vocabulary.hpp"
#include "util/mapped_file.hpp"
#include "util/result.hpp"

namespace belay {

struct LearnedHeader {
  /// Stands for the history and the profiles that it was made from.
  std::string source;
  VocabularyTotals totals;
  std::int64_t counts = 0;
  std::int64_t threshold_thousandths = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("source", source);
    visit("totals", totals);
    visit("counts", counts);
    visit("threshold_thousandths", threshold_thousandths);
  }
};

/// Mapped, so that a hook reads only the pages of its prompt's terms.
class LearnedVocabulary {
 public:
  /// One that is missing or damaged knows no profile.
  explicit LearnedVocabulary(const Project& project);

  [[nodiscard]] const LearnedHeader& header() const { return header_; }
  [[nodiscard]] std::span<const TermCount> counts() const { return counts_; }
  [[nodiscard]] double threshold() const {
    return static_cast<double>(header_.threshold_thousandths) / 1000;
  }

 private:
  Result<MappedFile> file_;
  LearnedHeader header_;
  std::span<const TermCount> counts_;
};

struct ProfileProgress {
  std::int64_t prompts = 0;
  std::int64_t corrections = 0;
  bool is_learned = false;
};

struct Learned {
  /// One for each of the config's profiles.
  std::vector<ProfileProgress> profiles;
  double caught = 0;
  double falsely_blocked = 0;
};

Result<Learned> learn_profiles(const std::vector<Profile>& profiles, const Project& project);

/// Whether the history or the profiles have changed since they were last learned.
bool has_more_to_learn(const std::vector<Profile>& profiles, const Project& project);

Result<> forget_learning(const Project& project);

}  // namespace belay
