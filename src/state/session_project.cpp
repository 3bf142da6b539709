#include "state/session_project.hpp"

#include "state/project_identity.hpp"
#include "state/sessions.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// Empty if the session has no state, or if the host is starting it in a directory of its choice.
std::string read_stored_root(const Event& event) {
  const bool is_starting =
      event.kind == EventKind::session_start && event.start != StartKind::compacted;
  const std::string path = session_file(event.session);
  if (is_starting || !exists(path)) return {};
  // The state is overwritten in place, so reading it needs the lock, where a sandbox permits one.
  const auto file = File::lock(path);
  const std::string text = file ? file->read_all(k_max_record_bytes).value_or("")
                                : read_or_empty(path, k_max_record_bytes);
  return JsonView(text)["data"]["facts"]["root"].text();
}

}  // namespace

Project open_session_project(const Event& event) {
  const bool is_reported = event.session_root.starts_with('/');
  const std::string root = is_reported ? event.session_root : read_stored_root(event);
  if (root.empty() || root == event.folder || !is_folder(root)) return open_project(event.folder);
  Project project = find_project(root);
  // A subagent may have a worktree of its own, and a host that reports no root may enter one.
  if (!event.tool.name.empty() || !is_reported) {
    Project current = find_worktree(event.folder);
    if (current.location == project.location) project = std::move(current);
  }
  return identify_project(std::move(project));
}

void follow_past_directory(Project& project, std::string_view directory) {
  Project current = find_project(directory);
  if (project.root.empty() || current.location == project.location ||
      (project.git_dir.empty() && is_within(project.root, current.root))) {
    project = std::move(current);
  }
}

}  // namespace belay
