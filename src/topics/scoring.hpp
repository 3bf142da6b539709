// Which profile a text belongs to. A profile is judged by its learned vocabulary once it has one,
// and by its keywords until then.
#pragma once

#include "topics/history.hpp"
#include "topics/keywords.hpp"
#include "topics/learning.hpp"

namespace belay {

class TopicScorer {
 public:
  /// `profiles` must outlive it.
  TopicScorer(const std::vector<Profile>& profiles, const Project& project, std::string_view text);
  TopicScorer(const TopicScorer&) = delete;

  /// Too few words of the user's own to tell a topic from.
  [[nodiscard]] bool is_too_short() const;

  /// The profile that clearly fits better than `current` and those that it welcomes.
  [[nodiscard]] std::optional<Match> drift_from(const Profile& current) const;
  /// The profile that clearly fits better than every other.
  [[nodiscard]] std::optional<Match> clear_winner() const;
  /// For the launcher, which has to pick something. Best first; equal ones keep the config's order.
  [[nodiscard]] std::vector<Match> ranking() const;

  [[nodiscard]] Sample sample(const Profile& profile, SampleKind kind) const {
    return sample_of(keyed_, profile.name, kind);
  }

 private:
  [[nodiscard]] bool is_learned(const Profile& profile) const {
    return vocabulary_.index_of(profile).has_value();
  }
  [[nodiscard]] std::optional<Match> learned_drift(const Profile& current) const;
  [[nodiscard]] std::vector<Match> learned_ranking() const;
  [[nodiscard]] Strings words_of(const std::vector<TermKey>& keys) const;

  const std::vector<Profile>& profiles_;
  std::string words_;
  PhraseFinder text_{words_};
  KeyedText keyed_ = keyed(text_.analysis());
  LearnedVocabulary learned_;
  Vocabulary vocabulary_{learned_.header().totals, learned_.counts(), profiles_};
};

}  // namespace belay
