#include "memory/scope.hpp"

#include "memory/store.hpp"
#include "state/locations.hpp"
#include "state/project_identity.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::memory {
namespace {

std::string link_file(const Project& project) {
  return project_folder(project) + "/memory-link";
}

bool has_records(const Project& project) {
  auto store = Store::open(project, Store::Caller::command);
  const auto records =
      store ? store->list({.limit = SIZE_MAX, .with_archived = true}) : pass_on(store);
  return records && !std::ranges::all_of(*records, &Record::global);
}

Result<Project> project_at(const std::string& folder) {
  if (is_folder(folder)) return open_project(folder);
  // A repository was known by its git directory, and any other project by its folder.
  for (const char* part : {"/.git", ""}) {
    Project former{.id = fingerprint(resolve_links(folder) + part)};
    if (has_records(former)) return former;
  }
  return fail("{} is not a folder, and no records are from there", folder);
}

}  // namespace

std::string scope_of(const Project& project) {
  const std::string linked = read_or_empty(link_file(project));
  const bool is_id = linked.size() == project.id.size() && std::ranges::all_of(linked, is_alnum);
  return is_id ? linked : project.id;
}

Result<> link_scope(const Project& project, const std::string& folder) {
  const auto other = project_at(folder);
  if (!other) return pass_on(other);
  // The memory has already followed this project from the directory that it was moved from.
  if (other->id == project.id && !is_folder(folder)) return unlink_scope(project);
  if (other->id == project.id) return fail("{} is this project", folder);
  return write_atomically(link_file(project), scope_of(*other));
}

Result<> unlink_scope(const Project& project) {
  return remove_path(link_file(project));
}

}  // namespace belay::memory
