#include "launch/resume.hpp"

#include "cli/launching.hpp"
#include "cli/output.hpp"
#include "launch/choice.hpp"
#include "state/handoffs.hpp"
#include "state/loops.hpp"
#include "state/project_identity.hpp"
#include "topics/profiles.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

Result<Handoff> offer_open_handoffs(const Project& project) {
  const std::vector<Handoff> open = open_handoffs(project);
  if (open.empty()) {
    return fail(
        "this project has no open handoff. Name a note, or send `handoff:` in a session to get "
        "one");
  }
  if (open.size() == 1) return open.front();
  Strings choices;
  for (const Handoff& handoff : open) {
    choices.push_back(fmt::format("{}  # {}: {}",
                                  can_ask() ? relative_to(handoff.note, project.main_root)
                                            : resume_command(project, handoff.note),
                                  describe_age(handoff.written),
                                  shorten(one_line(handoff.goal), 80)));
  }
  if (!can_ask())
    return fail("several handoffs are open. Run one of:\n  {}", join(choices, "\n  "));
  const auto choice = choose("Which handoff?", choices);
  if (!choice) return fail("no handoff was picked, so nothing was started. Name a note");
  return open[*choice];
}

/// The note that the words name. Which word that is depends on the host, which the note decides.
Result<Handoff> wanted_handoff(const Project& project, const Strings& words) {
  for (const Host& host : all_hosts()) {
    const CommandLine line = parse_command_line(words, host.launcher());
    if (line.task_words.size() != 1) continue;
    if (auto handoff = locate_handoff(project, line.task_words.front())) return handoff;
  }
  for (const Host& host : all_hosts()) {
    const auto line = read_for(host, words);
    if (line && line->task_words.empty() && line->warnings.empty()) {
      return offer_open_handoffs(project);
    }
  }
  const auto line = consistent_reading(words, project, [](const CommandLine&) { return ""; });
  if (!line) return pass_on(line);
  if (line->task_words.empty()) return offer_open_handoffs(project);
  return locate_handoff(project, line->task());
}

Project project_of(const Handoff& handoff, const Project& here) {
  if (handoff.worktree.empty()) return here;
  if (is_folder(handoff.worktree)) return open_project(handoff.worktree);
  warn(fmt::format("the note's worktree {} is gone, so the session starts in {}", handoff.worktree,
                   here.root));
  return here;
}

Result<PickedProfile> profile_of(const Handoff& handoff, const Config& config,
                                 const std::vector<Profile>& profiles, const Project& project,
                                 const CommandLine& line) {
  if (!line.has("--profile") && !handoff.profile.empty()) {
    if (const Profile* recorded = find_profile(profiles, handoff.profile))
      return PickedProfile{recorded, handoff.profile_inferred};
    warn(fmt::format("the note's profile {} is gone, so its goal picks one", handoff.profile));
  }
  return pick_profile(config, profiles, project, line, handoff.goal);
}

std::optional<Loop> loop_left_by(const Handoff& handoff) {
  if (handoff.loop.empty()) return std::nullopt;
  const auto loop = load_record<Loop>(loop_file(handoff.loop));
  return loop && loop->status == LoopStatus::handed_off ? loop : std::nullopt;
}

Result<> resume(const Arguments& arguments) {
  const Project here = project_here();
  const auto handoff = wanted_handoff(here, arguments.words);
  if (!handoff) return pass_on(handoff);
  const Project project = project_of(*handoff, here);
  const auto config = checked_config(project);
  if (!config) return pass_on(config);
  const std::vector<Profile> profiles = launch_profiles(*config);

  // --profile and --host read the same by any host's table.
  const CommandLine reading = parse_command_line(arguments.words, default_host().launcher());
  const auto picked = profile_of(*handoff, *config, profiles, project, reading);
  if (!picked) return pass_on(picked);
  const Profile* profile = picked->profile;
  const bool by_profile = handoff->host.empty() && profile != nullptr;
  const auto host = chosen_host(reading, by_profile ? profile->host : handoff->host, project);
  if (!host) return pass_on(host);
  const auto line = read_for(**host, arguments.words);
  if (!line) return pass_on(line);
  if (!line->task_words.empty()) {
    // Another host's table may have taken these words for a flag's value.
    if (const auto named = locate_handoff(here, line->task()); !named) return pass_on(named);
  }

  const LaunchRequest request{.host = *host,
                              .profile = profile,
                              .is_profile_tentative = picked->is_tentative,
                              .line = *line,
                              .task = resume_task(project, *handoff),
                              .project = project,
                              .folder = project.root,
                              .handoff_note = handoff->note,
                              .loop = loop_left_by(*handoff)};
  return launch_session(request, *config, find_handoff(here, handoff->note));
}

}  // namespace

Command resume_command() {
  return {.name = "resume",
          .summary = "Start a fresh session from a handoff note",
          .example = "belay resume docs/handoffs/login-crash.md",
          .options = launcher_options(),
          .operand = {.name = "NOTE", .help = "The note; without one, the open notes are offered"},
          .run = resume,
          .parses_itself = true};
}

}  // namespace belay
