#include "launch/profile_choice.hpp"

#include "topics/profiles.hpp"
#include "topics/scoring.hpp"
#include "topics/task_intent.hpp"

namespace belay {
namespace {

std::vector<const Profile*> find_best_unrestricted(const std::vector<Match>& ranking) {
  std::vector<const Profile*> best;
  std::size_t best_score = 1;
  for (const Match& match : ranking) {
    if (match.score < best_score || match.words.empty() || is_restrictive(*match.profile)) continue;
    best_score = match.score;
    best.push_back(match.profile);
  }
  return best;
}

}  // namespace

ProfileChoice choose_profile(const std::vector<Profile>& profiles, const Project& project,
                             std::string_view task, bool is_for_loop) {
  const TopicScorer scorer(profiles, project, task);
  const std::vector<Match> ranking = scorer.ranking();
  ProfileChoice choice{.candidates = find_best_unrestricted(ranking)};
  const bool has_rival = !choice.candidates.empty();
  const auto is_eligible = [&](const Profile& profile) {
    return is_restrictive(profile) && !(is_for_loop && profile.read_only);
  };

  const TaskIntent intent(task);
  for (const Match& match : ranking) {
    if (!is_eligible(*match.profile)) continue;
    const IntentStrength strength = intent.rate_main_verb(*match.profile, has_rival);
    if (strength != IntentStrength::none)
      return {{match.profile}, strength == IntentStrength::tentative};
  }
  if (has_rival || ranking.empty() || ranking.front().score == 0) return choice;

  const Profile* best = ranking.front().profile;
  const auto winner = scorer.clear_winner();
  const IntentStrength strength =
      is_eligible(*best) ? intent.rate_subject(*best, winner && winner->profile == best)
                         : IntentStrength::none;
  if (strength == IntentStrength::none) return {.rejected = best};
  return {{best}, strength == IntentStrength::tentative};
}

}  // namespace belay
