#include "topics/suggestions.hpp"

#include <cmath>
#include <map>
#include <set>

#include "topics/communities.hpp"
#include "topics/profiles.hpp"
#include "topics/term_keys.hpp"

namespace belay {
namespace {

constexpr std::size_t k_most_profiles = 8;
constexpr std::size_t k_most_stretches = 800;
constexpr std::size_t k_keywords = 10;
constexpr std::size_t k_examples = 5;

struct Prompt {
  std::string text;
  std::set<TermKey> subjects;
};

/// Sessions drift, so the unit is a few prompts in a row: one alone has too few words.
using Stretch = std::vector<Prompt>;
using Counts = std::map<TermKey, double>;

class Drafter {
 public:
  explicit Drafter(const std::vector<Strings>& sessions) {
    constexpr std::size_t k_longest_stretch = 4;
    std::size_t prompts = 0;
    for (const Strings& session : sessions) prompts += session.size();
    const std::size_t length = std::clamp<std::size_t>(prompts / 24, 1, k_longest_stretch);
    for (const Strings& session : sessions) {
      for (std::size_t i = 0; i < session.size(); ++i) {
        if (i % length == 0 && stretches_.size() == k_most_stretches) return;
        if (i % length == 0) stretches_.emplace_back();
        stretches_.back().push_back(read(session[i]));
      }
    }
  }

  [[nodiscard]] std::vector<Community> communities() const {
    std::vector<Counts> vectors;
    vectors.reserve(stretches_.size());
    for (const Stretch& stretch : stretches_) vectors.push_back(unit_vector(stretch));
    std::map<TermKey, std::vector<std::pair<std::size_t, double>>> holders;
    Similarities cosines(vectors.size(), std::vector<double>(vectors.size()));
    for (std::size_t i = 0; i < vectors.size(); ++i) {
      for (const auto& [key, weight] : vectors[i]) {
        for (const auto& [j, other] : holders[key]) cosines[j][i] = cosines[i][j] += weight * other;
        holders[key].emplace_back(i, weight);
      }
    }
    return find_communities(cosines, k_most_profiles);
  }

  [[nodiscard]] Suggestion draft(const Community& members) const {
    std::vector<const Prompt*> prompts;
    for (const std::size_t member : members) {
      for (const Prompt& prompt : stretches_[member]) prompts.push_back(&prompt);
    }
    const std::vector<TermKey> keys = telling_subjects(prompts);
    Suggestion suggestion{.profile = {.examples = examples_of(prompts, keys)},
                          .prompts = prompts.size()};
    for (const TermKey key : keys) {
      const auto& seen = spellings_.at(key);
      suggestion.profile.keywords.push_back(
          std::max_element(seen.begin(), seen.end(), [](const auto& a, const auto& b) {
            return a.second < b.second;
          })->first);
    }
    return suggestion;
  }

 private:
  Prompt read(const std::string& words) {
    Prompt prompt{words};
    const Analysis analysis = analyse(prompt.text);
    const std::vector<TermKey> keys = keyed(analysis).key_of_term;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::string& word = analysis.terms[i].word;
      if (!names_a_subject(keys[i]) || word == "redacted") continue;
      ++spellings_[keys[i]][word];
      if (prompt.subjects.insert(keys[i]).second) ++prompts_with_[keys[i]];
    }
    ++prompts_;
    return prompt;
  }

  [[nodiscard]] Counts unit_vector(const Stretch& stretch) const {
    Counts weights;
    for (const Prompt& prompt : stretch) {
      for (const TermKey key : prompt.subjects)
        weights[key] = std::log(1 + prompts_ / prompts_with_.at(key));
    }
    double squares = 0;
    for (const auto& [key, weight] : weights) squares += weight * weight;
    for (auto& [key, weight] : weights) weight /= std::sqrt(squares);
    return weights;
  }

  /// Frequent here and rare elsewhere: two hits of a word that all profiles use would block.
  [[nodiscard]] std::vector<TermKey> telling_subjects(
      const std::vector<const Prompt*>& prompts) const {
    constexpr double k_least_share = 0.7;
    Counts here;
    for (const Prompt* prompt : prompts) {
      for (const TermKey key : prompt->subjects) ++here[key];
    }
    std::vector<std::pair<double, TermKey>> ranked;
    for (const auto& [key, count] : here) {
      const double share = count / prompts_with_.at(key);
      if (count >= 2 && share >= k_least_share) ranked.emplace_back(-count * share * share, key);
    }
    std::sort(ranked.begin(), ranked.end());
    std::vector<TermKey> keys(std::min(ranked.size(), k_keywords));
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = ranked[i].second;
    return keys;
  }

  /// Short prompts that between them show as many of the keywords as they can.
  static Strings examples_of(const std::vector<const Prompt*>& prompts,
                             const std::vector<TermKey>& keywords) {
    constexpr std::size_t k_longest = 200;
    Counts worth;
    for (const TermKey key : keywords) worth[key] = 1;
    Strings examples;
    while (examples.size() < k_examples) {
      const Prompt* best = nullptr;
      double best_worth = 0;
      for (const Prompt* prompt : prompts) {
        double sum = 0;
        for (const TermKey key : keywords) sum += prompt->subjects.contains(key) ? worth[key] : 0;
        if (prompt->text.size() > k_longest) sum /= static_cast<double>(prompt->text.size());
        if (sum > best_worth && !is_in(shorten(one_line(prompt->text), k_longest), examples))
          std::tie(best, best_worth) = std::pair(prompt, sum);
      }
      if (best == nullptr) break;
      examples.push_back(shorten(one_line(best->text), k_longest));
      for (const TermKey key : best->subjects) worth[key] /= 2;
    }
    return examples;
  }

  std::vector<Stretch> stretches_;
  double prompts_ = 0;
  Counts prompts_with_;
  std::map<TermKey, std::map<std::string, int>> spellings_;
};

}  // namespace

std::vector<Suggestion> suggest_profiles(const std::vector<Strings>& sessions,
                                         const std::vector<Profile>& existing) {
  const Drafter drafter(sessions);
  std::vector<Suggestion> suggestions;
  for (const Community& members : drafter.communities()) {
    Suggestion suggestion = drafter.draft(members);
    const Strings& keywords = suggestion.profile.keywords;
    const auto name = std::find_if(keywords.begin(), keywords.end(), [&](const std::string& word) {
      return word != k_inbox_profile && find_profile(existing, word) == nullptr;
    });
    // The keyword rule needs two hits.
    if (keywords.size() < 2 || name == keywords.end()) continue;
    suggestion.profile.name = *name;
    suggestions.push_back(std::move(suggestion));
  }
  return suggestions;
}

}  // namespace belay
