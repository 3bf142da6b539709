#include "topics/scoring.hpp"

#include <cmath>

namespace belay {
namespace {

constexpr std::size_t k_clear_hits = 2;

}  // namespace

TopicScorer::TopicScorer(const std::vector<Profile>& profiles, const Project& project,
                         std::string_view text)
    : profiles_(profiles), words_(topic_words(text)), learned_(project) {}

bool TopicScorer::is_too_short() const {
  constexpr std::size_t k_enough_words = 4;
  constexpr std::size_t k_enough_characters = 24;
  return text_.analysis().words < k_enough_words && count_characters(words_) < k_enough_characters;
}

std::optional<Match> TopicScorer::drift_from(const Profile& current) const {
  const auto is_known = [&](const Profile& profile) { return is_learned(profile); };
  if (std::all_of(profiles_.begin(), profiles_.end(), is_known)) return learned_drift(current);

  const std::vector<Match> matches = match_keywords(profiles_, text_);
  const Match& best = matches.front();
  if (best.score < k_clear_hits) return learned_drift(current);
  for (const Match& match : matches) {
    if (match.score == best.score && welcomes(current, *match.profile))
      return is_learned(*match.profile) ? learned_drift(current) : std::nullopt;
  }
  return is_learned(current) && is_learned(*best.profile) ? learned_drift(current) : best;
}

std::optional<Match> TopicScorer::clear_winner() const {
  const std::vector<Match> matches = match_keywords(profiles_, text_);
  if (!matches.empty() && matches[0].score >= k_clear_hits &&
      (matches.size() == 1 || matches[1].score < matches[0].score) &&
      !learned_drift(*matches[0].profile)) {
    return matches[0];
  }
  constexpr std::size_t k_clear_percent = 95;
  const std::vector<Match> learned = learned_ranking();
  if (learned.empty() || learned[0].score < k_clear_percent ||
      learned[0].words.size() < k_clear_hits)
    return std::nullopt;
  return learned[0];
}

std::vector<Match> TopicScorer::ranking() const {
  std::vector<Match> named = match_names(profiles_, text_);
  const bool has_hit = !named.empty() && named.front().score > 0;
  if (has_hit && !is_learned(*named.front().profile)) return named;
  if (auto learned = learned_ranking(); !learned.empty()) return learned;
  return has_hit ? named : match_examples(profiles_, text_);
}

std::optional<Match> TopicScorer::learned_drift(const Profile& current) const {
  const auto index = vocabulary_.index_of(current);
  const auto lead = index ? vocabulary_.rival_of({keyed_.keys}, *index) : std::nullopt;
  if (!lead || lead->margin <= learned_.threshold()) return std::nullopt;
  return Match{vocabulary_.profile_at(lead->profile), words_of(lead->subjects)};
}

/// Empty unless some subject speaks for the best one: a prior alone is no match.
std::vector<Match> TopicScorer::learned_ranking() const {
  const std::vector<double> shares = vocabulary_.probabilities({keyed_.keys});
  std::vector<Match> matches;
  for (const Profile& profile : profiles_) {
    Match& match = matches.emplace_back(Match{&profile});
    const auto index = vocabulary_.index_of(profile);
    if (!index) continue;
    match.score = static_cast<std::size_t>(std::lround(100 * shares[*index]));
    std::size_t runner_up = *index == 0 ? 1 : 0;
    for (std::size_t other = 0; other < shares.size(); ++other) {
      if (other != *index && shares[other] > shares[runner_up]) runner_up = other;
    }
    if (runner_up < shares.size())
      match.words = words_of(vocabulary_.subjects_for({keyed_.keys}, *index, {&runner_up, 1}));
  }
  sort_best_first(matches);
  if (!matches.empty() && matches.front().words.empty()) matches.clear();
  return matches;
}

Strings TopicScorer::words_of(const std::vector<TermKey>& keys) const {
  constexpr std::size_t k_words_shown = 4;
  const std::vector<TermKey>& in_order = keyed_.key_of_term;
  Strings words;
  for (const TermKey key : std::span(keys).first(std::min(keys.size(), k_words_shown))) {
    const auto position = std::find(in_order.begin(), in_order.end(), key) - in_order.begin();
    words.push_back(text_.analysis().terms[position].word);
  }
  return words;
}

}  // namespace belay
