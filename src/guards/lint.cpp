#include "guards/lint.hpp"

#include "lint/desk.hpp"
#include "shell/effects.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_findings_shown = 8;
constexpr std::size_t k_max_files = 40;

Strings files_written_by(const shell::Script& script) {
  Strings files;
  for (const shell::Command& command : script.commands) {
    // These only move text about, findings and all.
    if (is_listed(command.program, "git mv mkdir rmdir chmod touch")) continue;
    for (const std::string& path : shell::effects_of(command).written) {
      if (!contains(name_of(path), "*")) {
        files.push_back(path);
        continue;
      }
      for (const std::string& entry : list_folder(parent_of(path))) {
        if (glob_matches(name_of(path), name_of(entry))) files.push_back(entry);
      }
    }
  }
  return files;
}

/// Spares the commands that plainly write no file the cost of being parsed before they run.
bool may_write(std::string_view command) {
  for (std::size_t at = 0; (at = command.find('>', at)) != std::string_view::npos;) {
    const std::string_view target = trim(command.substr(++at));
    if (!target.starts_with('&') && !target.starts_with("/dev/")) return true;
  }
  const Views words = split(command, " \t\n;&|(/");
  return std::any_of(words.begin(), words.end(),
                     [](auto word) { return is_listed(word, "sed gsed perl tee cp rm"); });
}

/// The files with a checker that this call is about to change, or has changed.
Strings files_to_check(const Situation& now) {
  const ToolCall& tool = now.event.tool;
  const bool is_before = now.event.kind == EventKind::before_tool;
  if (!is_before && now.changed.empty()) return {};
  Strings named;
  if (tool.kind == ToolKind::edit) {
    named = tool.paths;
  } else if (tool.kind == ToolKind::shell && !is_before) {
    named = files_written_by(now.script);
  } else if (tool.kind == ToolKind::shell && may_write(tool.command)) {
    named = files_written_by(shell::parse(tool.command, now.event.folder));
  }
  Strings files;
  for (const std::string& path : named) {
    if (is_within(path, now.project.root) && !lint::may_have_checker(now.config, now.project, path))
      continue;
    std::string file = resolve_links(path);
    if (files.size() < k_max_files && !is_in(file, files) &&
        lint::may_have_checker(now.config, now.project, file))
      files.push_back(std::move(file));
  }
  return files;
}

Verdict tell(const lint::Report& report, Mode mode) {
  Verdict verdict;
  for (const std::string& failure : report.failures)
    append_part(verdict.to_user, "belay: " + failure);
  const std::size_t count = report.findings.size();
  if (count == 0) return verdict;
  const std::string what = fmt::format("{} new finding{}", count, count == 1 ? "" : "s");
  std::string text =
      fmt::format("belay: editing introduced {}:\n{}", what,
                  join(std::span(report.findings).first(std::min(count, k_findings_shown)), "\n"));
  if (count > k_findings_shown) text += fmt::format("\nand {} more", count - k_findings_shown);
  append_part(mode == Mode::warn ? verdict.to_user : verdict.to_model, text);
  verdict.why = fmt::format("editing introduced {}, first {}", what, report.findings.front());
  verdict.way_out = "fix what was found; `[lint] skip`; `belay pause lint`";
  return verdict;
}

}  // namespace

bool lint_watches(const Event& event) {
  return event.kind == EventKind::before_tool || event.follows_tools() ||
         event.kind == EventKind::prompt;
}

Verdict judge_lint(const Situation& now) {
  Request request{.process = {.argv = {"post-edit checks"}}};
  if (const Finished* done = now.result_of(request))
    return tell(parse_record<lint::Report>(done->output), now.config.lint.mode);
  Strings files = files_to_check(now);
  if (files.empty() && !lint::has_open_checks(now.event)) return {};
  request.task = [&event = now.event, &host = now.host, &config = now.config,
                  &project = now.project, files = std::move(files)] {
    lint::Desk desk(event, host, config, project);
    if (event.kind == EventKind::before_tool) {
      desk.before_edit(files);
    } else {
      desk.after_edit(files);
    }
    return Finished{.output = record_json(desk.collect())};
  };
  return {.request = std::move(request)};
}

}  // namespace belay
