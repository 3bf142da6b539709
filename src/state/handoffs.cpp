#include "state/handoffs.hpp"

#include "state/locations.hpp"
#include "state/stored_record.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

std::string records_folder(const Project& project) {
  return project_folder(project) + "/handoffs";
}

std::string record_file(const Project& project, const std::string& note) {
  return fmt::format("{}/{}.json", records_folder(project), fingerprint(resolve_links(note)));
}

}  // namespace

Result<> record_handoff(const Project& project, const Handoff& handoff) {
  return save_record(record_file(project, handoff.note), handoff);
}

std::optional<Handoff> find_handoff(const Project& project, const std::string& note) {
  return load_record<Handoff>(record_file(project, note));
}

std::vector<Handoff> open_handoffs(const Project& project) {
  std::vector<Handoff> open;
  for (const std::string& path : list_folder(records_folder(project))) {
    auto handoff = load_record<Handoff>(path);
    if (handoff && !handoff->resumed && exists(handoff->note)) open.push_back(std::move(*handoff));
  }
  std::sort(open.begin(), open.end(),
            [](const Handoff& a, const Handoff& b) { return a.written > b.written; });
  return open;
}

std::vector<Handoff> all_open_handoffs() {
  std::vector<Handoff> all;
  for (const std::string& folder : list_folder(data_folder() + "/projects")) {
    for (Handoff& handoff : open_handoffs({.id = std::string(name_of(folder))}))
      all.push_back(std::move(handoff));
  }
  return all;
}

void relocate_handoffs(const Project& project, std::string_view old_root,
                       std::string_view new_root) {
  for (const std::string& old_file : list_folder(records_folder(project))) {
    auto handoff = load_record<Handoff>(old_file);
    if (!handoff) continue;
    for (std::string* path : {&handoff->note, &handoff->worktree}) {
      if (is_within(*path, old_root)) path->replace(0, old_root.size(), new_root);
    }
    if (record_handoff(project, *handoff) && record_file(project, handoff->note) != old_file)
      std::ignore = remove_path(old_file);
  }
}

std::string resume_command(const Project& project, const std::string& note) {
  return "belay resume " + shell_quote(relative_to(note, project.main_root));
}

}  // namespace belay
