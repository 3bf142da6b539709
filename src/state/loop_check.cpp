#include "state/loop_check.hpp"

#include "state/owner.hpp"
#include "state/redact.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_output_bytes = 8000;
constexpr int k_status_not_executable = 126;
constexpr int k_status_not_found = 127;

/// A pipeline or a list hides the exit status of a missing program, but not the shell's message.
bool reports_missing_program(std::string_view command, std::string_view output) {
  return !contains(command, "||") &&
         std::ranges::any_of(split_lines(output), [](std::string_view line) {
           return line.starts_with("/bin/sh: ") && line.ends_with("not found");
         });
}

}  // namespace

Result<> set_check(Loop& loop, std::string_view command, const Project& project) {
  if (auto owner = require_no_agent("--until"); !owner) return owner;
  if (trim(command).empty()) return fail("--until needs a command, such as \"make test\"");
  loop.until = command;
  const std::string here = current_folder();
  loop.folder =
      here != project.root && is_within(here, project.root) ? relative_to(here, project.root) : "";
  return {};
}

Request create_check_request(const Loop& loop, const Project& project, const Config& config) {
  return {{{"/bin/sh", "-c", loop.until}, path_from(project.root, loop.folder)},
          {.time_limit = std::min(config.loop.time_limit, k_longest_check_seconds) * k_second,
           .max_output = k_max_output_bytes},
          loop.until};
}

Result<> run_initial_check(Loop& loop, const Project& project, const Config& config,
                           const Narrator& narrate) {
  narrate(fmt::format("running the check `{}` once before the work begins", redact(loop.until)));
  const Request request = create_check_request(loop, project, config);
  // A syntax error has status 2, which a failing check may have too.
  const auto syntax = run({{"/bin/sh", "-n", "-c", loop.until}});
  const auto check = syntax && syntax->succeeded() ? run(request.process, request.options) : syntax;
  if (!check) return pass_on(check);
  if (!syntax->succeeded() || check->status == k_status_not_executable ||
      check->status == k_status_not_found ||
      (check->status == 0 && reports_missing_program(loop.until, check->output))) {
    return fail(
        "the check `{}` cannot run (exit status {}: {}). Correct it or, if the task creates its "
        "program, write `test -x PROGRAM && PROGRAM`",
        redact(loop.until), check->status, tail_of(one_line(redact(check->output)), 300));
  }
  loop.needs_marker = check->status == 0 || check->timed_out;
  if (loop.needs_marker && loop.items.empty()) {
    narrate(
        fmt::format("the check {}, so the loop also waits for the model to report the task done",
                    check->timed_out ? "timed out" : "already passes"));
  }
  return {};
}

}  // namespace belay
