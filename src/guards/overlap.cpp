#include "guards/overlap.hpp"

#include "core/loop.hpp"
#include "shell/effects.hpp"
#include "state/last_editors.hpp"
#include "state/sessions.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_most_files = 40;
constexpr std::size_t k_warnings_remembered = 100;

Strings files_about_to_change(const Situation& now) {
  Strings files = now.event.tool.paths;
  for (const shell::Command& command : now.script.commands) {
    for (std::string& path : shell::effects_of(command).written) {
      if (files.size() < k_most_files && is_within(path, now.project.root))
        files.push_back(std::move(path));
    }
  }
  return files;
}

/// Not one that has handed its work on.
std::optional<Session> live_session(const std::string& id, Time time) {
  const std::string path = session_file(id);
  auto session = load_record<Session>(path);
  const bool is_live = session && !session->ended && !session->facts.turn.handed_off &&
                       time - file_info(path).value_or(FileInfo()).modified() < k_longest_idle;
  return is_live ? session : std::nullopt;
}

}  // namespace

bool overlap_watches(const Event& event) {
  return (event.kind == EventKind::before_tool || event.kind == EventKind::after_tool) &&
         (event.tool.kind == ToolKind::edit || event.tool.kind == ToolKind::shell);
}

Verdict judge_overlap(const Situation& now, Strings& warned) {
  Verdict verdict;
  if (now.event.kind == EventKind::after_tool) {
    const auto end = now.changed.begin() +
                     static_cast<std::ptrdiff_t>(std::min(now.changed.size(), k_most_files));
    if (!now.changed.empty()) verdict.effects = {ClaimFiles{{now.changed.begin(), end}}};
    return verdict;
  }
  for (const std::string& path : files_about_to_change(now)) {
    const auto edit = last_edit_of(path);
    if (!edit || edit->session == now.event.session) continue;
    std::string key = fingerprint(path + edit->session).substr(8);
    const auto other =
        is_in(key, warned) ? std::nullopt : live_session(edit->session, now.event.time);
    if (!other) continue;
    remember(warned, std::move(key), k_warnings_remembered);
    std::string who = other->facts.host;
    append_part(who, other->purpose.profile, ", ");
    append_part(verdict.why,
                fmt::format("another live session ({}) changed {} {}", who,
                            relative_to(path, now.project.root), describe_age(edit->time)),
                "; ");
  }
  if (verdict.why.empty()) return verdict;
  verdict.to_user = "belay: " + verdict.why + ".";
  verdict.to_model = verdict.to_user + " Check that your edit keeps those changes.";
  verdict.way_out = "give each session a worktree; `belay sessions` lists them";
  return verdict;
}

}  // namespace belay
