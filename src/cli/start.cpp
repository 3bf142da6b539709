#include "cli/launching.hpp"
#include "cli/output.hpp"
#include "launch/choice.hpp"
#include "launch/profile_choice.hpp"
#include "state/locations.hpp"
#include "topics/inbox.hpp"
#include "topics/profiles.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// The host of the profile that the words lead to, before anyone is asked about a tie.
std::string likely_host(const std::vector<Profile>& profiles, const Project& project,
                        const CommandLine& line) {
  if (line.has("--profile")) {
    const Profile* named = find_profile(profiles, line.value("--profile"));
    return named != nullptr ? named->host : "";
  }
  const std::vector<const Profile*> best =
      choose_profile(profiles, project, line.task(), line.asks_for_loop()).candidates;
  return best.empty() ? "" : best.front()->host;
}

/// Empty if the inbox has no open item.
Result<std::string> task_from_inbox(const Config& config, const Project& project) {
  const auto path = inbox_file(config, project);
  if (!path) return pass_on(path);
  const auto items = read_inbox(*path);
  if (!items) return pass_on(items);
  const bool all_done =
      std::all_of(items->begin(), items->end(), [](const InboxItem& item) { return item.done; });
  return all_done ? "" : inbox_task(*path);
}

Result<> start(const Arguments& arguments) {
  const Project project = project_here();
  const auto config = checked_config(project);
  if (!config) return pass_on(config);
  const std::vector<Profile> profiles = launch_profiles(*config);

  const auto reading = consistent_reading(arguments.words, project, [&](const CommandLine& line) {
    return likely_host(profiles, project, line);
  });
  if (!reading) return pass_on(reading);
  const auto picked = pick_profile(*config, profiles, project, *reading, reading->task());
  if (!picked) return pass_on(picked);
  const Profile* profile = picked->profile;
  // An answer at the terminal may have led to another host.
  const auto host = chosen_host(*reading, profile != nullptr ? profile->host : "", project);
  if (!host) return pass_on(host);
  const auto line = read_for(**host, arguments.words);
  if (!line) return pass_on(line);

  std::string task;
  if (profile != nullptr && profile->name == k_inbox_profile) {
    const auto from_inbox = task_from_inbox(*config, project);
    if (!from_inbox) return pass_on(from_inbox);
    if (from_inbox->empty()) {
      warn("the inbox has no open item, so nothing was started. `belay inbox add` parks one");
      return {};
    }
    task = *from_inbox;
  }
  append_part(task, line->task(), "\n\n");

  const LaunchRequest request{.host = *host,
                              .profile = profile,
                              .is_profile_tentative = picked->is_tentative,
                              .line = *line,
                              .task = task,
                              .project = project,
                              .folder = current_folder()};
  return launch_session(request, *config);
}

}  // namespace

Command start_command() {
  return {.name = "start",
          .summary = "Start a session with the profile that fits a task",
          .example =
              "belay start fix the login crash\n"
              "belay start --until \"make test\" fix the failing tests\n"
              "belay start --profile review --effort low -- look over this branch",
          .options = launcher_options(),
          .operand = {.name = "TASK",
                      .help = "What to do, among any of the host's flags",
                      .many = true},
          .run = start,
          .parses_itself = true};
}

}  // namespace belay
