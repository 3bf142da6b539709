#include "topics/profiles.hpp"

#include "cli/command.hpp"
#include "cli/launching.hpp"
#include "cli/output.hpp"
#include "insight/past_prompts.hpp"
#include "topics/scoring.hpp"
#include "topics/suggestions.hpp"
#include "topics/training.hpp"

namespace belay {
namespace {

Result<std::vector<Profile>> profiles_here() {
  return checked_config(project_here()).map([](const Config& config) {
    if (config.profiles.empty()) warn_of_builtin_profiles(config, project_here());
    return launch_profiles(config);
  });
}

Result<> list(const Arguments& arguments) {
  const auto profiles = profiles_here();
  if (!profiles) return pass_on(profiles);
  Listing listing({"profile", "host", "model", "effort", "traits", "keywords"});
  for (const Profile& profile : *profiles) {
    std::string traits = profile.open ? "open" : "";
    append_part(traits, profile.read_only ? "read-only" : "", ", ");
    append_part(traits, profile.worktree ? "worktree" : "", ", ");
    listing
        .add({profile.name, profile.host, profile.model, profile.effort, traits,
              shorten(join(profile.keywords, ", "), 60)})
        .add("name", profile.name)
        .add("host", profile.host)
        .add("model", profile.model)
        .add("effort", profile.effort)
        .add("open", profile.open)
        .add("read_only", profile.read_only)
        .add("worktree", profile.worktree)
        .add("keywords", profile.keywords)
        .add("adjacent", profile.adjacent);
  }
  listing.print(arguments.json());
  return {};
}

Result<> match(const Arguments& arguments) {
  const auto profiles = profiles_here();
  if (!profiles) return pass_on(profiles);
  const TopicScorer scorer(*profiles, project_here(), join(arguments.words, " "));
  Listing listing({"profile", "score", "words"});
  for (const Match& match : scorer.ranking()) {
    listing.add({match.profile->name, std::to_string(match.score), join(match.words, ", ")})
        .add("profile", match.profile->name)
        .add("score", match.score)
        .add("words", match.words);
  }
  listing.print(arguments.json());
  return {};
}

Result<> learn(const Arguments& arguments) {
  const Project project = project_here();
  const auto config = checked_config(project);
  if (!config) return pass_on(config);
  if (config->profiles.empty())
    return fail("no profiles are defined. `belay profiles suggest` drafts some from past sessions");
  const auto learned = learn_profiles(config->profiles, project);
  if (!learned) return pass_on(learned);
  Listing listing({"profile", "examples", "prompts", "forced", "judged by"});
  bool is_any_learned = false;
  for (std::size_t i = 0; i < config->profiles.size(); ++i) {
    const Profile& profile = config->profiles[i];
    const auto [prompts, corrections, is_learned] = learned->profiles[i];
    is_any_learned = is_any_learned || is_learned;
    listing
        .add({profile.name, std::to_string(profile.examples.size()), std::to_string(prompts),
              std::to_string(corrections), is_learned ? "vocabulary" : "keywords"})
        .add("profile", profile.name)
        .add("examples", profile.examples.size())
        .add("prompts", prompts)
        .add("forced", corrections)
        .add("learned", is_learned);
  }
  listing.print(arguments.json());
  if (arguments.json()) return {};
  if (is_any_learned) {
    print_line("\nOn held-out history it catches {:.0f}% of drift and blocks {:.1f}% of the rest.",
               100 * learned->caught, 100 * learned->falsely_blocked);
  } else {
    print_line(
        "\nA vocabulary needs {} prompts or examples, from two or more profiles with {} each.",
        k_prompts_needed_in_all, k_prompts_needed);
  }
  return {};
}

Result<> reset(const Arguments&) {
  return forget_learning(project_here()).map([] {
    print_line("The topic guard has forgotten what it learned in this project.");
  });
}

void print_as_toml(const Suggestion& suggestion) {
  const auto quoted = [](const std::string& text) { return to_json(made_visible(text)); };
  const auto& [profile, prompts] = suggestion;
  const bool is_bare = std::all_of(profile.name.begin(), profile.name.end(), is_alnum);
  std::string keywords;
  for (const std::string& keyword : profile.keywords) append_part(keywords, quoted(keyword), ", ");
  print_line("\n[profiles.{}]  # {} prompts\nkeywords = [{}]\nexamples = [",
             is_bare ? profile.name : quoted(profile.name), prompts, keywords);
  for (const std::string& example : profile.examples) print_line("  {},", quoted(example));
  print_line("]");
}

Result<> suggest(const Arguments& arguments) {
  const Project project = project_here();
  const auto config = checked_config(project);
  if (!config) return pass_on(config);
  const auto files = find_transcripts(arguments.words);
  if (!files) return pass_on(files);
  const std::vector<Strings> sessions = [&] {
    ProgressBar progress;
    return past_prompts(*files, arguments.words.empty() ? &project : nullptr,
                        [&](double share) { progress.show(share); });
  }();
  if (sessions.empty())
    return fail("found no past prompts of this project. Name transcripts, or a folder of them");
  const std::vector<Suggestion> suggestions = suggest_profiles(sessions, config->profiles);
  if (suggestions.empty())
    return fail("the past prompts are too few or too alike to tell topics apart. Try again later");
  if (arguments.json()) {
    std::vector<JsonWriter> rows;
    for (const auto& [profile, prompts] : suggestions) {
      rows.emplace_back()
          .add("name", profile.name)
          .add("prompts", prompts)
          .add("keywords", profile.keywords)
          .add("examples", profile.examples);
    }
    print_json(rows);
    return {};
  }
  print_line(
      "# Drafted from {} sessions. Rename and trim these, add them to .belay.toml, and run\n"
      "# `belay allow`. The examples quote your prompts: read them before you commit them.",
      sessions.size());
  std::for_each(suggestions.begin(), suggestions.end(), print_as_toml);
  return {};
}

}  // namespace

Command profiles_command() {
  return {.name = "profiles",
          .summary = "Show, draft and train the profiles",
          .example = "belay profiles match the login form crashes",
          .run = list,
          .subcommands = {
              {.name = "list",
               .summary = "Show the profiles",
               .example = "belay profiles list",
               .options = {k_json_option},
               .run = list},
              {.name = "match",
               .summary = "Show each profile's score for a text",
               .example = "belay profiles match the login form crashes",
               .options = {k_json_option},
               .operand = {"TEXT", "A task or a prompt", true, true},
               .run = match},
              {.name = "suggest",
               .summary = "Draft profiles from this project's past sessions, as TOML",
               .example = "belay profiles suggest >> .belay.toml",
               .options = {k_json_option},
               .operand = {"PATH", "Transcripts or folders of them, in place of the project's",
                           false, true},
               .run = suggest},
              {.name = "learn",
               .summary = "Learn each profile's vocabulary now, as the end of a session does",
               .example = "belay profiles learn",
               .options = {k_json_option},
               .run = learn},
              {.name = "reset",
               .summary = "Forget what was learned in this project",
               .example = "belay profiles reset",
               .run = reset}}};
}

}  // namespace belay
