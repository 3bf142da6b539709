#include "cli/output.hpp"
#include "cli/setup_output.hpp"
#include "setup/starter_config.hpp"
#include "setup/starter_instructions.hpp"
#include "state/config_loader.hpp"
#include "state/locations.hpp"
#include "state/project_identity.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr Option k_raise_option{"--raise-compaction", "",
                                "Move the host's compaction above the brake, without asking"};

constexpr Option k_instructions_option{
    "--instructions", "",
    "With --repo: also write a starter CLAUDE.md or AGENTS.md, without asking"};

Result<std::vector<const Host*>> chosen_hosts(const Arguments& arguments) {
  if (!arguments.has("--host")) return found_hosts();
  const auto host = find_host(arguments.value("--host"));
  if (!host) return pass_on(host);
  return std::vector{*host};
}

/// A link, which a cloned repository may hold, could lead a write anywhere.
bool is_taken(const std::string& path) {
  return exists(path) ||
         resolve_links(path) != path_from(resolve_links(parent_of(path)), name_of(path));
}

Result<> offer_instructions(const Arguments& arguments, const Host& host) {
  const Project project = look_up_project(current_folder());
  const auto change = starter_instructions(host, project);
  const bool is_accepted = arguments.has(k_instructions_option.name);
  const bool is_dry_run = arguments.has(k_diff_option.name);
  if (!change || is_taken(change->path)) {
    if (is_accepted) print_line("The project's instructions stay as they are.");
    return {};
  }
  const std::string_view name = name_of(change->path);
  if (!is_accepted && (is_dry_run || !can_ask())) {
    print_line("There is no {}. For a starter, run `belay init --repo {}`.", name,
               k_instructions_option.name);
    return {};
  }
  if (!is_accepted && !confirm(fmt::format("There is no {}. Write a starter?", name))) return {};
  if (is_dry_run) return run_plan({.changes = {*change}}, true);
  return make_change(*change).map(
      [&] { print_line("Created {}. Fill in its four sections.", change->path); });
}

Result<> init_repository(const Arguments& arguments, const Host& host) {
  const Project project = look_up_project(current_folder());
  const bool is_private = arguments.has("--private");
  const std::string path = is_private ? private_config_file(project) : shared_config_file(project);
  if (path.empty()) return fail("--private needs a git repository. Run it in one, or leave it out");
  if (is_taken(path)) {
    print_line("{} is already there and stays as it is. After editing it, run `belay allow`.",
               path);
    return {};
  }
  const FileChange change{.path = path,
                          .after = starter_config(host, is_private),
                          .mode_if_new = is_private ? 0600U : 0666U};
  if (arguments.has(k_diff_option.name)) return run_plan({.changes = {change}}, true);
  if (auto made = make_change(change); !made) return made;
  if (project.git_dir.empty()) warn("this is no git repository, so this folder is the project");
  print_line("Created {}\nEdit it to suit the project, then run `belay allow`.", path);
  return {};
}

/// Sets the target's window if the user accepts. Returns what to say when nobody could be asked.
std::string offer_compaction(const Arguments& arguments, const Project& project, Target& target) {
  const std::int64_t top_step = load_config(project).config.brake.top_step();
  const auto offer = target.host->wiring().compaction_offer(project, top_step);
  const bool is_accepted = arguments.has(k_raise_option.name);
  if (!offer) return "";
  if (!is_accepted && (arguments.has(k_diff_option.name) || !can_ask())) {
    return fmt::format("{} To set it, run `belay init {}`.", offer->explanation,
                       k_raise_option.name);
  }
  print_line("{}", offer->explanation);
  if (is_accepted || confirm("Raise the window for all sessions?")) {
    target.compaction_window = offer->window;
  }
  return "";
}

Result<> init_hosts(const Arguments& arguments, const std::vector<const Host*>& hosts) {
  if (hosts.empty()) {
    return fail("found neither Claude Code nor Codex. Install one, or name it with --host");
  }
  std::vector<Target> targets;
  targets.reserve(hosts.size());
  for (const Host* host : hosts) targets.push_back({host});
  // A file that will be refused should not cost the user an answer first.
  if (const auto trial = plan_install(targets); !trial) return pass_on(trial);

  const Project project = look_up_project(current_folder());
  std::string open_offers;
  for (Target& target : targets) {
    append_part(open_offers, offer_compaction(arguments, project, target));
  }
  const auto plan = plan_install(targets);
  if (!plan) return pass_on(plan);
  const bool is_dry_run = arguments.has(k_diff_option.name);
  if (auto done = run_plan(*plan, is_dry_run); !done || is_dry_run) return done;

  for (const Host* host : hosts) {
    const auto working = host->wiring().check(project);
    // What a host needs done about new hooks has just been said.
    const bool was_said = !working && contains(working.error().message, "review") &&
                          contains(join(plan->notes, ""), "review");
    print_line("{} is wired{}.", host->title,
               working || was_said ? "" : ", but " + working.error().message);
  }
  if (!open_offers.empty()) print_line("{}", open_offers);
  print_line("Next, in a repository: `belay init --repo`, or just `belay start TASK`.");
  return {};
}

Result<> init(const Arguments& arguments) {
  const auto hosts = chosen_hosts(arguments);
  if (!hosts) return pass_on(hosts);
  if (arguments.has("--repo")) {
    if (arguments.has(k_raise_option.name)) {
      return fail("{} changes a host's settings. Run it without --repo", k_raise_option.name);
    }
    const Host& host = hosts->empty() ? default_host() : *hosts->front();
    if (!arguments.has("--private")) {
      if (auto offered = offer_instructions(arguments, host); !offered) return offered;
    } else if (arguments.has(k_instructions_option.name)) {
      return fail("{} writes into the tree, which --private leaves alone. Give one of them",
                  k_instructions_option.name);
    }
    return init_repository(arguments, host);
  }
  for (const std::string_view option : Views{"--private", k_instructions_option.name}) {
    if (arguments.has(option)) return fail("{} goes with --repo. Give both", option);
  }
  return init_hosts(arguments, *hosts);
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Wire belay into Claude Code and Codex, or start a repository's config",
          .example = "belay init\nbelay init --repo --private",
          .options = {{"--host", "HOST", "Only this host, found or not: claude or codex"},
                      {"--repo", "", "Write a starter .belay.toml for this repository instead"},
                      {"--private", "",
                       "With --repo: keep the config, inbox and notes out of the tree"},
                      k_instructions_option,
                      k_raise_option,
                      k_diff_option},
          .run = init};
}

}  // namespace belay
