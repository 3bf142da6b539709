#include "guards/topic.hpp"

#include "topics/profiles.hpp"
#include "topics/scoring.hpp"
#include "topics/task_intent.hpp"
#include "util/environment.hpp"

namespace belay {
namespace {

bool is_unwatched(const Situation& now) {
  return !now.config.topic.headless && now.host.is_headless(now.event);
}

std::string start_command(const Profile& profile, const Situation& now) {
  constexpr std::size_t k_longest_task = 400;
  Strings words = {"belay", "start", "--profile", profile.name};
  if (!profile.model.empty()) words.insert(words.end(), {"--model", profile.model});
  if (!profile.effort.empty()) words.insert(words.end(), {"--effort", profile.effort});
  if (profile.host.empty()) words.insert(words.end(), {"--host", std::string(now.event.host)});
  if (now.directive.text.size() <= k_longest_task) {
    words.insert(words.end(), {"--", one_line(now.directive.text)});
  }
  return shell_line(words);
}

std::string describe_drift(const Profile& current, const Match& winner) {
  return fmt::format("this looks like \"{}\" ({}), and the session is for \"{}\"",
                     winner.profile->name, join(winner.words, ", "), current.name);
}

Verdict block_drift(const Situation& now, const Profile& current, const Match& winner) {
  const TopicConfig& topic = now.config.topic;
  const std::string why = describe_drift(current, winner);
  return {.action = Action::block,
          .reason = fmt::format("belay: {}.\n"
                                "Own session:  {}\n"
                                "For later:    begin with {}\n"
                                "Here anyway:  send it again, or begin with {}\n"
                                "New purpose:  begin with topic: {}",
                                why, start_command(*winner.profile, now), topic.park_prefix,
                                topic.force_prefix, winner.profile->name),
          .why = why,
          .way_out = fmt::format("send it again, begin with {} or {}, or switch with topic: {}",
                                 topic.force_prefix, topic.park_prefix, winner.profile->name)};
}

Verdict warn_of_drift(const Profile& current, const Match& winner) {
  const std::string why = describe_drift(current, winner);
  return {.to_user = fmt::format("belay: {}. `topic: {}` changes that.", why, winner.profile->name),
          .why = why,
          .way_out = "topic: " + winner.profile->name};
}

Effect keep_terms(const Situation& now, const TopicScorer& scorer, const Profile& profile) {
  const bool is_forced = now.directive.is(DirectiveKind::force);
  return KeepTerms{history_line(
      scorer.sample(profile, is_forced ? SampleKind::correction : SampleKind::prompt))};
}

/// "Implement the plan for the new design" has two keywords of a profile that it does not ask for.
bool only_mentions(std::string_view prompt, const Profile& profile) {
  const TaskIntent intent(prompt);
  return intent.rate_main_verb(profile, false) == IntentStrength::none &&
         intent.rate_subject(profile, true) == IntentStrength::none;
}

/// A forced prompt may name its topic by one keyword, which is too few for drift.
void accept_forced_topic(const TopicScorer& scorer, const Profile& current, Purpose& purpose) {
  auto topic = scorer.drift_from(current);
  if (const auto ranking = scorer.ranking(); !topic && ranking.front().score > 0)
    topic = ranking.front();
  if (topic && !is_in(topic->profile->name, purpose.accepted))
    purpose.accepted.push_back(topic->profile->name);
}

Verdict check_drift(const Situation& now, const Profile& current, Purpose& purpose) {
  const TopicScorer scorer(now.config.profiles, now.project, now.directive.text);
  if (now.directive.is(DirectiveKind::force)) accept_forced_topic(scorer, current, purpose);
  if (scorer.is_too_short()) return {};
  if (is_unwatched(now)) return {.skipped = "a headless run is not guarded"};
  const bool is_guarded =
      !current.open && now.directive.is(DirectiveKind::none) && !is_launched_task(now.event);
  const auto winner = is_guarded ? scorer.drift_from(current) : std::nullopt;
  if (!winner) return {.effects = {keep_terms(now, scorer, current)}};
  if (is_in(winner->profile->name, purpose.accepted)) return {};
  if (winner->profile->read_only && only_mentions(now.directive.text, *winner->profile)) return {};
  if (!purpose.guessed) return block_drift(now, current, *winner);
  purpose.accepted.push_back(winner->profile->name);
  return warn_of_drift(current, *winner);
}

Verdict guess_purpose(const Situation& now, Purpose& purpose) {
  const TopicScorer scorer(now.config.profiles, now.project, now.directive.text);
  const auto winner = scorer.is_too_short() ? std::nullopt : scorer.clear_winner();
  if (!winner) return {};
  if (is_restrictive(*winner->profile) && only_mentions(now.directive.text, *winner->profile))
    return {};
  if (is_unwatched(now)) return {.skipped = "a headless run is not guarded"};
  purpose = {.profile = winner->profile->name, .guessed = true};
  return {.to_model = profile_briefing(*winner->profile),
          .to_user = fmt::format("belay: this session is for \"{}\". `topic: NAME` changes that.",
                                 purpose.profile),
          .why = fmt::format("took \"{}\" as the purpose ({})", purpose.profile,
                             join(winner->words, ", ")),
          .way_out = "topic: NAME",
          .effects = {keep_terms(now, scorer, *winner->profile)}};
}

Verdict change_purpose(const Situation& now, Purpose& purpose) {
  const std::vector<Profile> profiles = launch_profiles(now.config);
  const std::string_view text = now.directive.text;
  std::string_view name = text.substr(0, text.find_first_of(" \t\r\n"));
  const bool has_request = name.size() < text.size();
  name = name.substr(0, name.find_last_not_of(".,:;") + 1);
  for (const Profile& known : profiles) {
    if (find_profile(profiles, name) == nullptr && lower_ascii(known.name) == lower_ascii(name))
      name = known.name;
  }
  const auto profile = require_profile(profiles, name);
  if (!profile) {
    const std::string& why = profile.error().message;
    Verdict verdict{.why = why, .way_out = "topic: NAME"};
    // With a request after it, the word may be plain prose, and the request should not be held up.
    const bool blocks = !has_request && !now.config.profiles.empty() && !is_unwatched(now);
    (blocks ? verdict.reason : verdict.to_user) = "belay: " + why + ".";
    verdict.action = blocks ? Action::block : Action::none;
    return verdict;
  }
  purpose = {.profile = (*profile)->name};
  return {.to_model = "The user has changed the session's purpose. " + profile_briefing(**profile) +
                      (has_request ? "" : " Confirm that in one line and wait."),
          .to_user = fmt::format("belay: this session is now for \"{}\".", purpose.profile),
          .why = fmt::format("the purpose is now \"{}\"", purpose.profile),
          .way_out = "topic: NAME"};
}

Verdict check_servers(const Situation& now) {
  const Profile* profile = find_profile(now.config.profiles, now.purpose.profile);
  if (profile == nullptr || !profile->mcp || profile->mcp->empty() ||
      now.event.start == StartKind::compacted)
    return {};
  const Strings missing = now.host.missing_mcp_servers(now.project, *profile->mcp);
  if (missing.empty()) return {};
  const std::string why = fmt::format(
      "{} of the {} MCP servers that \"{}\" expects {} not configured: {}", missing.size(),
      profile->mcp->size(), profile->name, missing.size() > 1 ? "are" : "is", join(missing, ", "));
  return {.to_user = "belay: " + why + ".",
          .why = why,
          .way_out = "add it to the host, or take it off the profile's `mcp`"};
}

Verdict learn_from_session(const Situation& now) {
  Request request{.process = {{"learn"}}};
  if (const Finished* finished = now.result_of(request)) return {.fault = finished->output};
  if (!has_more_to_learn(now.config.profiles, now.project)) return {};
  request.task = [&profiles = now.config.profiles, &project = now.project] {
    const auto learned = learn_profiles(profiles, project);
    return Finished{.output = learned ? "" : learned.error().message};
  };
  return {.request = request};
}

}  // namespace

bool topic_watches(const Event& event) {
  return (event.kind == EventKind::prompt || event.kind == EventKind::session_start ||
          event.kind == EventKind::session_end) &&
         event.is_main_agent();
}

Verdict judge_topic(const Situation& now, Purpose& purpose) {
  if (now.event.kind == EventKind::session_start) return check_servers(now);
  if (now.event.kind == EventKind::session_end) return learn_from_session(now);
  if (is_launched_task(now.event) && !env(k_tentative_profile_variable).empty())
    purpose.guessed = true;
  if (now.directive.is(DirectiveKind::topic)) return change_purpose(now, purpose);
  if (now.config.profiles.empty()) return {.skipped = "no profiles are defined"};
  const bool is_plain = now.directive.is(DirectiveKind::none);
  if (now.event.prompt_kind != PromptKind::typed ||
      !(is_plain || now.directive.is(DirectiveKind::force)))
    return {};
  if (purpose.profile.empty()) return is_plain ? guess_purpose(now, purpose) : Verdict();
  const Profile* current = find_profile(now.config.profiles, purpose.profile);
  if (current == nullptr)
    return {.skipped = fmt::format("the config has no profile \"{}\"", purpose.profile)};
  return check_drift(now, *current, purpose);
}

}  // namespace belay
