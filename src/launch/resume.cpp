#include "launch/resume.hpp"

#include "state/handoffs.hpp"
#include "topics/handoff_note.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

std::string file_named(const Project& project, std::string_view name) {
  for (const std::string& base : {current_folder(), project.root, project.main_root}) {
    std::string path = user_path_from(base, name);
    if (exists(path) && !is_folder(path)) return path;
  }
  return {};
}

}  // namespace

Result<Handoff> locate_handoff(const Project& project, std::string_view name) {
  const std::string note = file_named(project, name);
  const auto recorded = note.empty() ? std::nullopt : find_handoff(project, note);
  if (recorded && !recorded->resumed) return *recorded;
  // A model names the note from the top of its own worktree. A copy here may be an older one.
  for (Handoff& open : open_handoffs(project)) {
    if (user_path_from(open.worktree, name) == open.note) return std::move(open);
  }
  if (recorded) return *recorded;
  if (note.empty())
    return fail("there is no note {}. `belay resume` alone offers the open ones", name);
  const auto text = read_file(note);
  if (!text) return pass_on(text);
  return Handoff{.note = note, .goal = note_section(text->value_or(""), "Goal")};
}

std::string resume_task(const Project& project, const Handoff& handoff) {
  return fmt::format(
      "The previous session left its handoff in {}. Read it first, then continue from its Next "
      "step.",
      relative_to(handoff.note, project.root));
}

}  // namespace belay
