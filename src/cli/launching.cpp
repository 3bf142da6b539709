#include "cli/launching.hpp"

#include "cli/output.hpp"
#include "launch/profile_choice.hpp"
#include "launch/recursion.hpp"
#include "launch/unattended.hpp"
#include "state/handoffs.hpp"
#include "state/locations.hpp"
#include "state/loops.hpp"
#include "state/redact.hpp"
#include "topics/profiles.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"

namespace belay {
namespace {

Strings names_of(const std::vector<const Profile*>& profiles) {
  Strings names;
  for (const Profile* profile : profiles) names.push_back(profile->name);
  return names;
}

Result<const Profile*> settle_tie(const std::vector<const Profile*>& tied) {
  const Strings names = names_of(tied);
  if (!can_ask()) {
    warn(fmt::format("the task fits {} equally, so {} is used. --profile picks another",
                     join(names, " and "), names.front()));
    return tied.front();
  }
  const auto choice = choose("The task fits these equally. Which profile?", names);
  if (!choice) return fail("no profile was picked, so nothing was started. --profile names one");
  return tied[*choice];
}

void warn_of_no_match(const Profile* rejected) {
  if (rejected == nullptr)
    return warn("no profile matches, so the session takes its purpose from its first clear prompt");
  warn(
      fmt::format("profile {0} sets {1}, and the task does not clearly ask for it. `--profile {0}` "
                  "picks it",
                  rejected->name, describe_restrictions(*rejected)));
}

std::string as_shell_line(const Process& process) {
  Strings words = {"env"};
  for (const auto& [name, value] : process.environment) {
    if (value.empty() && !env(name.c_str()).empty()) words.insert(words.end(), {"-u", name});
  }
  for (const auto& [name, value] : process.environment) {
    if (!value.empty()) words.push_back(name + "=" + value);
  }
  words.insert(words.end(), process.argv.begin(), process.argv.end());
  return (process.folder.empty() ? "" : "cd " + shell_quote(process.folder) + " && ") +
         shell_line(words);
}

JsonWriter as_json(const LaunchRequest& request, const Process& process) {
  JsonWriter variables;
  Strings unset;
  for (const auto& [name, value] : process.environment) {
    variables.add_if_any(name, value);
    if (value.empty()) unset.push_back(name);
  }
  JsonWriter json;
  json.add_json("profile", request.profile != nullptr ? to_json(request.profile->name) : "null")
      .add("host", request.host->name)
      .add("folder", request.folder)
      .add("argv", process.argv)
      .add("env", variables)
      .add("unset", unset);
  return json;
}

Result<PreparedLaunch> announce_launch(const LaunchRequest& request, const Config& config) {
  const Host& host = *request.host;
  if (!request.line.has("--dry-run") && !host.is_installed()) {
    return fail("cannot find {} ({}). Install it, or set {} to its executable", host.title,
                host.program(), host.program_variable);
  }
  if (!request.line.has("--dry-run")) {
    const auto checked = guard_against_recursion(host.program(), host.program_variable);
    if (!checked) return pass_on(checked);
  }
  auto launch = prepare_launch(request, config);
  if (!launch) return launch;
  if (const Profile* profile = request.profile; profile != nullptr) {
    if (!profile->host.empty() && profile->host != host.name && !request.line.has("--host")) {
      warn(fmt::format("profile {} names the host {}, but this session runs on {}", profile->name,
                       profile->host, host.title));
    }
    const std::string restrictions = describe_restrictions(*profile);
    if (request.is_profile_tentative && !restrictions.empty()) {
      warn(
          fmt::format("the task may lead to edits, so it starts without {}. `--profile {}` applies "
                      "the whole profile",
                      restrictions, profile->name));
    }
  }
  for (const std::string& warning : launch->warnings) warn(warning);
  warn(fmt::format("{} on {}, {}, {}",
                   request.profile != nullptr ? "profile " + request.profile->name : "no profile",
                   host.title, launch->model.empty() ? "default model" : "model " + launch->model,
                   launch->effort.empty() ? "default effort" : "effort " + launch->effort));
  return launch;
}

void print_list(std::string_view title, const Strings& lines) {
  print_line("{}:{}", title, lines.empty() ? " none" : "");
  for (const std::string& line : lines) print_line("  {}", made_visible(line));
}

Result<> report(const RunSummary& summary, const Project& project) {
  const Loop& loop = summary.loop;
  print_line("Ended: {}", made_visible(loop.reason));
  if (loop.end == LoopEnd::question)
    print_line("Last reply: {}", made_visible(tail_of(redact(summary.last_reply), 1000)));
  print_line("Rounds: {} of {}", loop.round, loop.max_rounds);
  print_line("Sessions: {}", summary.sessions.size());
  if (summary.worktree != project.root) print_line("Worktree: {}", made_visible(summary.worktree));
  print_line("Tokens: {}", summary.tokens);
  if (!loop.plan.empty()) print_list("Open items", loop.items);
  print_list("Denied", summary.denied);
  print_list("Test files changed", summary.changed_tests);
  if (loop.end == LoopEnd::done) return {};
  return fail("the run ended before its task was done: {}", loop.reason);
}

/// The loop and the handoff are claimed before the host replaces this process, and are given back
/// if it does not.
Result<> carry_out(const LaunchRequest& request, const Process& process, const Config& config,
                   Caps caps, const std::optional<Handoff>& resumed) {
  const auto mark = [&](const Handoff& handoff) {
    if (const auto done = record_handoff(request.project, handoff); !done)
      warn(done.error().message);
  };
  if (request.loop) {
    if (auto offered = offer_loop(*request.loop); !offered) return offered;
  }
  if (auto taken = resumed) {
    taken->resumed = true;
    mark(*taken);
  }
  if (request.loop && request.loop->unattended)
    return report(run_unattended(request, *request.loop, config, caps, warn), request.project);

  const Error failure = replace_with(process);
  if (resumed) mark(*resumed);
  if (auto loop = request.loop) {
    if (loop->status != LoopStatus::handed_off) loop->finish(LoopEnd::other, failure.message);
    if (const auto stored = store_loop(*loop); !stored) warn(stored.error().message);
  }
  return tl::unexpected(failure);
}

}  // namespace

std::vector<Option> launcher_options() {
  std::vector<Option> options;
  options.reserve(k_own_flags.size());
  for (const OwnFlag& flag : k_own_flags) options.push_back({flag.name, flag.value, flag.help});
  return options;
}

void warn_of_builtin_profiles(const Config& config, const Project& project) {
  const bool awaits_approval = !config.repository_allowed && (exists(shared_config_file(project)) ||
                                                              exists(private_config_file(project)));
  warn(awaits_approval ? "until then, the built-in profiles are used"
                       : "no profiles are defined, so the built-in ones are used. `belay init "
                         "--repo` writes some");
}

Result<PickedProfile> pick_profile(const Config& config, const std::vector<Profile>& profiles,
                                   const Project& project, const CommandLine& line,
                                   std::string_view task) {
  if (config.profiles.empty()) {
    warn_of_builtin_profiles(config, project);
  }
  const auto wrap = [](const Profile* profile) { return PickedProfile{profile}; };
  if (line.has("--profile")) return require_profile(profiles, line.value("--profile")).map(wrap);
  const ProfileChoice choice = choose_profile(profiles, project, task, line.asks_for_loop());
  if (choice.candidates.size() == 1)
    return PickedProfile{choice.candidates[0], choice.is_tentative};
  if (choice.candidates.size() > 1) return settle_tie(choice.candidates).map(wrap);
  if (config.profiles.empty()) return wrap(find_profile(profiles, "general"));
  warn_of_no_match(choice.rejected);
  return PickedProfile();
}

Result<> launch_session(LaunchRequest request, const Config& config,
                        const std::optional<Handoff>& resumed) {
  const auto caps = read_caps(request.line);
  if (!caps) return pass_on(caps);
  // As a prompt, it would start a second loop in place of the one that the flags ask for.
  if (const auto task = after_prefix(request.task, "loop:");
      task && (request.line.has("--until") || request.line.has("--plan"))) {
    request.task = std::string(*task);
  }
  const auto loop = wanted_loop(request, config);
  if (!loop) return pass_on(loop);
  request.loop = *loop;
  if (request.loop && request.task.empty()) request.task = opening_prompt(*request.loop);

  const auto launch = announce_launch(request, config);
  if (!launch) return pass_on(launch);
  const Process& process = launch->process;
  if (request.line.has("--unattended")) {
    if (auto ready = check_unattended(request, config, process.argv.front()); !ready) return ready;
  } else if (request.loop) {
    if (const auto live = check_loop_guard(config, request.project); !live)
      warn(live.error().message);
  }
  if (!request.line.has("--dry-run")) {
    return validate_check(request, config, warn).and_then([&] {
      return carry_out(request, process, config, *caps, resumed);
    });
  }
  if (request.line.has("--json")) {
    print_json(as_json(request, process));
  } else {
    print_line("{}", as_shell_line(process));
  }
  return {};
}

}  // namespace belay
