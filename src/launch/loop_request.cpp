#include "launch/loop_request.hpp"

#include "state/config_loader.hpp"
#include "state/loops.hpp"
#include "state/owner.hpp"
#include "state/pauses.hpp"
#include "topics/plan.hpp"
#include "util/paths.hpp"
#include "util/quantity.hpp"

namespace belay {
namespace {

Result<> take_plan(const LaunchRequest& request, const Config& config, Loop& loop) {
  const std::string path = user_path_from(current_folder(), request.line.value("--plan"));
  auto items = open_plan_items(path);
  if (!items) return pass_on(items);
  loop.plan = relative_to(path, request.project.root);
  if (items->empty()) return fail("every item of {} is ticked, so nothing was started", loop.plan);
  loop.items = std::move(*items);
  if (loop.until.empty()) loop.until = config.evidence.check;
  if (!loop.until.empty()) return {};
  return fail(
      "a plan's items are ticked only after a check has passed. Add --until CMD, or set "
      "`[evidence] check`");
}

Result<> take_flags(const LaunchRequest& request, const Config& config, Loop& loop) {
  const CommandLine& line = request.line;
  loop.unattended = line.has("--unattended");
  if (line.has("--max")) {
    loop.max_rounds = to_integer(line.value("--max")).value_or(0);
    if (loop.max_rounds < 1) return fail("--max takes a whole number from 1 up");
  }
  if (line.has("--until")) {
    if (auto set = set_check(loop, line.value("--until"), request.project); !set) return set;
  }
  if (line.has("--plan")) return take_plan(request, config, loop);
  if (loop.task.empty() && loop.items.empty())
    return fail("--until needs a task. Write it after the flags");
  if (loop.unattended && loop.until.empty())
    return fail("--unattended needs --until CMD, the command that says when the work is done");
  return {};
}

}  // namespace

Result<Caps> read_caps(const CommandLine& line) {
  const Caps caps{parse_count(line.value("--max-tokens")),
                  parse_duration(line.value("--max-time"))};
  for (const char* flag : {"--max-tokens", "--max-time"}) {
    if (line.has(flag) && !line.has("--unattended")) return fail("{} needs --unattended", flag);
  }
  if (line.has("--max-tokens") && caps.tokens == 0)
    return fail("--max-tokens takes a count such as 500k or 2m");
  if (line.has("--max-time") && caps.time == 0)
    return fail("--max-time takes a duration such as 90s, 30m or 2h");
  return caps;
}

Result<std::optional<Loop>> wanted_loop(const LaunchRequest& request, const Config& config) {
  const CommandLine& line = request.line;
  bool is_asked_for = false;
  for (const char* flag : {"--until", "--plan", "--unattended"}) {
    if (!line.has(flag)) continue;
    is_asked_for = true;
    if (auto owner = require_no_agent(flag); !owner) return pass_on(owner);
  }
  if (!is_asked_for && !request.loop) {
    if (line.has("--max")) return fail("--max needs --until or --plan");
    return std::optional<Loop>();
  }
  Loop loop = request.loop ? *request.loop : new_loop(request.project, config, request.task);
  return take_flags(request, config, loop).map([&] { return std::optional(loop); });
}

Result<> validate_check(LaunchRequest& request, const Config& config, const Narrator& narrate) {
  // A loop that is resumed keeps the result from before its work began.
  if (!request.line.has("--until") && !request.line.has("--plan")) return {};
  if (auto ran = run_initial_check(*request.loop, request.project, config, narrate); !ran)
    return ran;
  // A new worktree lacks the uncommitted changes that may have made the check fail here.
  if ((request.profile != nullptr && request.profile->worktree) ||
      find_flag(request.line.host_flags, "-w --worktree") != nullptr) {
    const auto status = run({{"git", "status", "--porcelain"}, request.project.root});
    if (!status || !status->output.empty()) request.loop->needs_marker = true;
  }
  return {};
}

Result<> offer_loop(Loop loop) {
  loop.is_busy = false;
  loop.status = LoopStatus::unclaimed;
  loop.reason.clear();
  loop.active_at = now();
  return store_loop(loop);
}

Result<> check_loop_guard(const Config& config, const Project& project) {
  if (is_switched_off()) return fail("BELAY_OFF mutes the hooks that keep a loop going. Unset it");
  if (!config.enabled) return fail("belay is off here, so no loop can run. Set `enabled = true`");
  if (config.loop.mode != Mode::on)
    return fail(
        "the loop guard cannot refuse a stop in its present mode. Set `[loop] mode = \"on\"`");
  if (is_guard_paused("loop", paused_guards(project)))
    return fail("the loop guard is paused here. Run `belay unpause`");
  return {};
}

std::string opening_prompt(const Loop& loop) {
  return loop.task.empty() ? fmt::format("Work on the plan in {}, one item at a time.", loop.plan)
                           : loop.task;
}

}  // namespace belay
