#include "engine/work_facts.hpp"

#include "evidence/checks.hpp"
#include "evidence/code_files.hpp"
#include "rules/created_files.hpp"
#include "shell/effects.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_edits_remembered = 8;
constexpr std::size_t k_changes_remembered = 40;
constexpr std::size_t k_checks_remembered = 20;
constexpr std::size_t k_spells_remembered = 12;
constexpr std::size_t k_output_read = 8000;

void record_edit(Facts& facts, const std::string& path, bool needs_checking, Time time) {
  ++facts.edits;
  facts.last_progress = ++facts.tick;
  remember(facts.edited, path, k_edits_remembered);
  if (!needs_checking) return;
  remember(facts.turn.changes, {path, facts.tick, time}, k_changes_remembered,
           [](auto& a, auto& b) { return a.path == b.path; });
}

CheckRun& record_check(Facts& facts, const shell::Command& command, std::uint8_t kinds,
                       bool passed) {
  return remember(facts.checks,
                  {check_signature(command), shorten(command.program, 60), command.folder, kinds,
                   passed, facts.tick},
                  k_checks_remembered, [](auto& a, auto& b) {
                    return a.signature == b.signature && a.folder == b.folder;
                  });
}

void record_blind_spell(Facts& facts, Time end) {
  std::vector<BlindSpell>& spells = facts.turn.blind_spells;
  if (spells.size() == k_spells_remembered) {
    spells[1].from = spells[0].from;
    spells.erase(spells.begin());
  }
  spells.push_back({facts.quiet_since, end, facts.tick});
}

/// The configured checks count whatever their programs are called.
std::uint8_t kinds_of(const shell::Command& command, const EvidenceConfig& config) {
  const auto is_part_of = [&](const std::string& check) {
    if (command.program.empty() || !contains(check, command.program)) return false;
    const shell::Script script = shell::parse(check, command.folder);
    return std::any_of(script.commands.begin(), script.commands.end(),
                       [&](const shell::Command& part) {
                         return part.decides_status && part.program != "cd" &&
                                check_signature(part) == check_signature(command);
                       });
  };
  const bool is_configured =
      is_part_of(config.check) ||
      std::any_of(config.checks.begin(), config.checks.end(),
                  [&](const ScopedCheck& scoped) { return is_part_of(scoped.run); });
  const std::uint8_t kinds = check_kinds(command);
  return kinds == 0 && is_configured ? std::uint8_t{k_any_check} : kinds;
}

bool did_pass(const shell::Command& command, bool is_last, const ToolCall& tool) {
  if (tool.outcome == Outcome::passed && command.decides_status) return true;
  if (tool.outcome == Outcome::running ||
      (tool.outcome == Outcome::failed && command.decides_status && is_last))
    return false;
  const std::string whole = tool.output.text();
  const std::string_view output = tail_of(whole, k_output_read);
  if (output_shows_failure(output)) return false;
  // A pipe hides the status by the way. `|| true` hides it on purpose, and a failed line may owe
  // its status to this very command.
  const bool is_doubtful =
      contains(tool.command, "||") || (tool.outcome == Outcome::failed && command.decides_status);
  return !is_doubtful || output_shows_success(output);
}

/// A commit's hook, or a script whose name does not tell, may show by its output that it ran them.
bool has_run_tests(const shell::Command& command, const shell::Effects& effects,
                   const ToolCall& tool) {
  return (effects.impact == shell::Impact::unknown ||
          (command.program == "git" && effects.impact != shell::Impact::none)) &&
         tool.outcome == Outcome::passed && contains(tool.output.raw(), " pass") &&
         output_counts_passed_tests(tail_of(tool.output.text(), k_output_read));
}

/// Whether it may have changed files that its words do not name.
bool works_blind(const shell::Command& command, const shell::Effects& effects) {
  if (effects.impact == shell::Impact::none) return false;
  if (command.program != "git") return !is_listed(command.program, "gh mkdir kill pkill");
  return !command.arguments.empty() &&
         is_listed(command.arguments[0].text, "apply am cherry-pick revert merge");
}

Strings record_shell_call(Facts& facts, const Work& work) {
  const ToolCall& tool = work.event.tool;
  const bool failed = tool.outcome == Outcome::failed;
  Strings written;
  bool is_blind = !work.script.unknown.empty();
  if (is_blind) record_blind_spell(facts, work.event.time);
  ++facts.tick;
  for (const shell::Command& command : work.script.commands) {
    const shell::Effects effects = shell::effects_of(command);
    const std::uint8_t kinds = kinds_of(command, work.config.evidence);
    const bool is_last = &command == &work.script.commands.back();
    // A call that fails again and again must not count as its own remedy.
    const Tick progress = facts.last_progress;
    for (const std::string& named : effects.written) {
      const std::string path = resolve_links(named);
      if (kinds != 0 || (failed && is_last) || !is_within(path, work.project.root) ||
          is_listed(command.program, "mkdir rmdir"))
        continue;
      record_edit(facts, path, is_source_file(work.project, path), work.event.time);
      written.push_back(path);
    }
    ++facts.tick;
    if (kinds != 0) {
      CheckRun& run = record_check(facts, command, kinds, did_pass(command, is_last, tool));
      if (tool.outcome == Outcome::running) run.pending_call = tool.id;
    } else if (!is_blind && works_blind(command, effects)) {
      is_blind = true;
      record_blind_spell(facts, work.event.time);
    }
    if (kinds == 0 && is_last && has_run_tests(command, effects, tool))
      record_check(facts, command, k_any_check, true);
    const bool could_be_a_remedy =
        effects.impact != shell::Impact::none && (kinds == 0 || kinds == k_build);
    facts.last_progress = failed ? progress : could_be_a_remedy ? facts.tick : facts.last_progress;
  }
  if (!failed && waits_a_while(work.script)) facts.last_progress = facts.tick;
  return written;
}

void record_prompt(Facts& facts, const Event& event) {
  if (event.is_user_prompt()) {
    facts.turn = {.number = facts.turn.number + 1};
    // Not a tick of its own, which a loop would take for work done.
    facts.last_progress = -facts.turn.number;
  }
  for (CheckRun& run : facts.checks) {
    if (run.pending_call.empty() || run.pending_call != event.tool.id) continue;
    run.pending_call.clear();
    run.passed = event.tool.outcome == Outcome::passed;
  }
}

}  // namespace

Strings record_work(Facts& facts, const Work& work) {
  const Event& event = work.event;
  Strings changed;
  record_creations(facts.creations, event, work.script);
  if (event.kind == EventKind::prompt) {
    record_prompt(facts, event);
  } else if (event.kind != EventKind::after_tool) {
    if (facts.quiet_since == 0) facts.quiet_since = event.time;
    return changed;
  } else if (event.tool.kind == ToolKind::shell) {
    // With no earlier event, nothing tells when the command began.
    if (facts.quiet_since == 0) facts.quiet_since = event.time - k_second;
    changed = record_shell_call(facts, work);
  } else if (event.tool.kind == ToolKind::edit && event.tool.outcome != Outcome::failed) {
    for (const std::string& named : event.tool.paths) {
      const std::string& path =
          changed.emplace_back(is_within(named, work.project.root) ? named : resolve_links(named));
      record_edit(facts, path, is_code(work.project, path), event.time);
    }
  }
  facts.quiet_since = event.time;
  return changed;
}

void record_own_check(Facts& facts, std::string_view command, const std::string& folder,
                      bool passed) {
  for (const shell::Command& part : shell::parse(command, folder).commands) {
    if (part.decides_status && part.program != "cd") record_check(facts, part, k_any_check, passed);
  }
}

}  // namespace belay
