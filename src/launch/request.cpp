#include "launch/request.hpp"

#include "hosts/models.hpp"
#include "hosts/wiring.hpp"
#include "state/loops.hpp"
#include "topics/profiles.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// A relative path would lead elsewhere from the session's folder.
std::string program_of(const Host& host) {
  const std::string program = host.program();
  return contains(program, "/") ? path_from(current_folder(), program) : program;
}

std::string model_for(const LaunchRequest& request, const Profile& profile, Strings& warnings) {
  if (request.line.has("--model")) return request.line.value("--model");
  for (const Host& other : all_hosts()) {
    if (&other == request.host || !other.launcher().is_own_model(profile.model)) continue;
    warnings.push_back(
        fmt::format("the model of profile {}, {}, belongs to {}, so {} uses its own default. "
                    "--model picks another",
                    profile.name, profile.model, other.title, request.host->title));
    return {};
  }
  return resolve_model(*request.host, profile.model);
}

Profile get_effective_profile(const LaunchRequest& request) {
  Profile profile = request.profile != nullptr ? *request.profile : Profile{};
  if (!request.is_profile_tentative) return profile;
  profile.read_only = false;
  if (is_small_model(profile.model)) profile.model.clear();
  return profile;
}

/// Fit for a branch and a folder, and unique: a host would reuse a worktree of the same name.
std::string worktree_name(const Profile& profile, const std::string& task) {
  std::string text = lower_ascii(profile.name + " " + task);
  std::replace_if(text.begin(), text.end(), [](char c) { return !is_alnum(c); }, ' ');
  std::string name = join(split(head_of(text, 40)), "-");
  append_part(name, fingerprint(fmt::format("{} {}", now(), task)).substr(10), "-");
  return name;
}

/// `read_first` is relative to the top of the tree, and the host may start elsewhere.
std::string briefing_for(const LaunchRequest& request, Profile profile, bool in_new_worktree) {
  if (profile.read_first.empty() || request.folder == request.project.root) {
    return profile_briefing(profile);
  }
  if (in_new_worktree) {
    append_part(profile.hint, profile.read_first + " is relative to the top of your worktree.",
                " ");
  } else {
    profile.read_first = user_path_from(request.project.root, profile.read_first);
  }
  return profile_briefing(profile);
}

}  // namespace

Result<PreparedLaunch> prepare_launch(const LaunchRequest& request, const Config& config) {
  const Launcher& launcher = request.host->launcher();
  const Profile profile = get_effective_profile(request);
  const CommandLine& line = request.line;
  Strings warnings = line.warnings;
  SessionSpec spec{.program = program_of(*request.host),
                   .project = request.project,
                   .folder = request.folder,
                   .task = request.task,
                   .model = model_for(request, profile, warnings),
                   .effort = line.has("--effort") ? line.value("--effort") : profile.effort,
                   .mcp_servers = profile.mcp,
                   .repository_allowed = config.repository_allowed,
                   .read_only = profile.read_only,
                   .is_headless = line.has("--unattended"),
                   .resumed_session = request.resumed_session,
                   .user_flags = line.host_flags};

  if (profile.read_only && (request.loop || line.asks_for_loop()) &&
      !launcher.sets_permissions(spec.user_flags)) {
    return fail(
        "profile {} is read-only, so a loop could change nothing. Pick another with --profile",
        profile.name);
  }
  if (spec.mcp_servers) {
    Strings& servers = *spec.mcp_servers;
    servers.emplace_back(k_own_mcp_server);
    std::sort(servers.begin(), servers.end());
    servers.erase(std::unique(servers.begin(), servers.end()), servers.end());
  }
  if (request.stays_in_folder) {
    std::erase_if(spec.user_flags,
                  [&](const Flag& flag) { return launcher.asks_for_worktree({flag}); });
  }
  const bool own_worktree = launcher.asks_for_worktree(spec.user_flags);
  if (profile.worktree && !own_worktree && request.handoff_note.empty() &&
      !request.stays_in_folder) {
    if (request.project.git_dir.empty()) {
      return fail(
          "profile {} asks for a worktree, but this is not a git repository. Run `git init`, or "
          "pick another with --profile",
          profile.name);
    }
    spec.new_worktree = worktree_name(profile, request.task);
  }
  if (request.profile != nullptr) {
    spec.briefing = briefing_for(request, profile, own_worktree || !spec.new_worktree.empty());
  }
  if (!request.handoff_note.empty() && !is_within(request.handoff_note, request.project.root)) {
    spec.outside_file = request.handoff_note;
  }
  if (config.enabled && config.brake.mode != Mode::off) {
    spec.context_needed = config.brake.top_step();
  }

  auto launch = launcher.prepare(spec);
  if (!launch) return pass_on(launch);
  warnings.insert(warnings.end(), launch->warnings.begin(), launch->warnings.end());
  if (const auto wired = request.host->wiring().check(request.project);
      !wired && !spec.is_headless) {
    warnings.push_back(wired.error().message);
  }

  Process& process = launch->process;
  process.argv.insert(process.argv.begin(), spec.program);
  if (request.folder != current_folder()) process.folder = request.folder;
  process.environment.insert(
      process.environment.begin(),
      {{"BELAY_PROFILE", profile.name},
       {k_tentative_profile_variable, request.is_profile_tentative ? "1" : ""},
       {k_loop_variable, request.loop ? request.loop->id : ""},
       {"BELAY_TASK", request.task.empty() ? "" : fingerprint(trim(request.task))}});
  return PreparedLaunch{std::move(process), std::move(warnings), spec.model, spec.effort};
}

}  // namespace belay
