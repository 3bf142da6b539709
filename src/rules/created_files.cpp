#include "rules/created_files.hpp"

#include "shell/effects.hpp"
#include "util/file_status.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_pending_calls = 4;
constexpr std::size_t k_max_paths_per_call = 16;
constexpr std::size_t k_max_files = 48;
constexpr std::size_t k_max_intervals = 24;

std::string get_call_key(const Event& event) {
  return fingerprint(event.agent + std::string(head_of(event.tool.command, 4096)) +
                     join(event.tool.paths, "\n"));
}

/// Whether the command can give the user's content a new inode, as `sed -i` and `git stash pop` do.
/// A birth time during such a command does not show that the agent created the file.
bool may_recreate_files(const shell::Command& command, const shell::Effects& effects) {
  if (effects.impact != shell::Impact::changes) return false;
  if (command.program == "git")
    return !command.arguments.empty() &&
           is_listed(command.arguments[0].text,
                     "stash checkout switch restore reset rebase pull merge apply mv");
  if (is_listed(command.program,
                "mkdir touch cp rm tee dd ln chmod tar unzip curl wget npm pnpm yarn"))
    return false;
  if (command.redirects.empty()) return true;
  shell::Command unredirected = command;
  unredirected.redirects.clear();
  return shell::effects_of(unredirected).impact == shell::Impact::changes;
}

void add_if_new(const CreationFacts& creations, const std::string& written, Strings& paths) {
  if (paths.size() >= k_max_paths_per_call) return;
  std::string path = resolve_links(written);
  if (is_created_by_agent(creations, path)) return paths.push_back(std::move(path));
  for (; path.size() > 1 && paths.size() < k_max_paths_per_call && !get_file_status(path);
       path = parent_of(path))
    paths.push_back(path);
}

PendingCreation describe_shell_call(const CreationFacts& creations, const shell::Script& script,
                                    Time start) {
  const auto runs = [&](std::string_view programs) {
    return std::ranges::any_of(script.commands, [&](const shell::Command& command) {
      return is_listed(command.program, programs);
    });
  };
  // The destination of a move holds the only copy of its source.
  if (runs("mv") || (runs("cp rsync") && runs("rm"))) return {};
  PendingCreation pending;
  bool may_recreate = false;
  for (const shell::Command& command : script.commands) {
    const shell::Effects effects = shell::effects_of(command);
    if (effects.impact != shell::Impact::none) pending.start = start;
    may_recreate = may_recreate || may_recreate_files(command, effects);
    if (is_listed(command.program, "rm git gzip gunzip xz zstd bzip2")) continue;
    for (const std::string& path : effects.written) add_if_new(creations, path, pending.paths);
  }
  if (may_recreate) pending.start = 0;
  return pending;
}

void record_start(CreationFacts& creations, const Event& event, const shell::Script& script) {
  const ToolCall& tool = event.tool;
  PendingCreation pending;
  if (tool.kind == ToolKind::shell) pending = describe_shell_call(creations, script, event.time);
  if (tool.kind == ToolKind::mcp) pending.start = event.time;
  if (tool.kind == ToolKind::edit && !contains(tool.input["command"].raw(), "*** Move to: ")) {
    for (const std::string& path : tool.paths) add_if_new(creations, path, pending.paths);
  }
  if (pending.start == 0 && pending.paths.empty()) return;
  pending.call = get_call_key(event);
  remember(creations.pending, std::move(pending), k_max_pending_calls,
           [](const auto& a, const auto& b) { return a.call == b.call; });
}

void record_end(CreationFacts& creations, const Event& event) {
  const auto pending =
      std::ranges::find(creations.pending, get_call_key(event), &PendingCreation::call);
  if (pending == creations.pending.end()) return;
  for (const std::string& path : pending->paths) {
    if (const auto status = get_file_status(path)) {
      remember(creations.files, {fingerprint(path), status->modification_time}, k_max_files,
               [](const auto& a, const auto& b) { return a.path == b.path; });
    }
  }
  if (pending->start != 0) {
    remember(creations.intervals, {pending->start, event.time}, k_max_intervals,
             [](const auto& a, const auto& b) { return a.start == b.start; });
  }
  creations.pending.erase(pending);
}

}  // namespace

void record_creations(CreationFacts& creations, const Event& event, const shell::Script& script) {
  if (event.kind == EventKind::before_tool) record_start(creations, event, script);
  if (event.kind == EventKind::after_tool && !creations.pending.empty())
    record_end(creations, event);
  if (event.kind == EventKind::stop) creations.pending.clear();
}

bool is_created_by_agent(const CreationFacts& creations, const std::string& path) {
  if (creations.files.empty() && creations.intervals.empty()) return false;
  const auto status = get_file_status(path);
  if (!status) return false;
  const auto is_during_call = [&](Time time) {
    return std::ranges::any_of(creations.intervals, [&](const CallInterval& interval) {
      return time >= interval.start && time <= interval.end;
    });
  };
  const auto record = std::ranges::find(creations.files, fingerprint(path), &CreatedFile::path);
  const bool is_recorded = record != creations.files.end();
  if (!is_recorded && !is_during_call(status->birth_time)) return false;
  // An extracted or copied file can be older than its inode.
  return status->type == FileType::directory || is_during_call(status->modification_time) ||
         (is_recorded ? status->modification_time == record->modified
                      : status->modification_time <= status->birth_time);
}

}  // namespace belay
