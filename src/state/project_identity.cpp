#include "state/project_identity.hpp"

#include "state/approval.hpp"
#include "state/handoffs.hpp"
#include "state/locations.hpp"
#include "state/stored_record.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// Stored as `identity.json` in the project's data directory. An unavailable field is empty.
struct Identity {
  std::string location;
  std::string root;
  /// The inode and creation time of `location`. A rename keeps them.
  std::string file_id;
  /// The modification time of a file that only `git init` writes. A move to another file system
  /// keeps it.
  std::string init_time;
  /// A hash of the first remote's URL, which may contain a password.
  std::string remote;
  /// The `file_id` of belay's own projects directory. It changes when a backup is restored.
  std::string store_file_id;

  bool operator==(const Identity&) const = default;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("location", location);
    visit("root", root);
    visit("file_id", file_id);
    visit("init_time", init_time);
    visit("remote", remote);
    visit("store_file_id", store_file_id);
  }
};

struct StoredIdentity {
  std::string id;
  Identity identity;
};

std::string get_projects_directory() {
  return data_folder() + "/projects";
}

std::string get_identity_path(const std::string& id) {
  return project_folder({.id = id}) + "/identity.json";
}

std::string format_file_id(const std::string& path) {
  const auto id = get_file_id(path);
  return id ? fmt::format("{}:{}", id->inode, id->created_ns) : "";
}

std::string read_init_time(const std::string& location) {
  const auto info =
      exists(location + "/HEAD") ? file_info(location + "/description") : std::nullopt;
  return info ? std::to_string(info->modified_ns) : "";
}

std::string read_remote(const Project& project) {
  const std::string config =
      project.common_dir.empty() ? "" : read_or_empty(project.common_dir + "/config");
  bool is_remote_section = false;
  for (std::string_view line : split_lines(config)) {
    line = trim(line);
    if (line.starts_with('[')) is_remote_section = line.starts_with("[remote ");
    if (is_remote_section && line.starts_with("url")) return fingerprint(line);
  }
  return {};
}

Identity read_identity(const Project& project) {
  return {.location = project.location,
          .root = project.main_root,
          .file_id = format_file_id(project.location),
          .init_time = read_init_time(project.location),
          .remote = read_remote(project),
          .store_file_id = format_file_id(get_projects_directory())};
}

/// Distinguishes the directories that have existed at `location`, with one system call as a rule.
std::string compute_index_key(const std::string& location) {
  const std::string file_id = format_file_id(location);
  return fingerprint(location + " " + (file_id.empty() ? read_init_time(location) : file_id));
}

std::string compute_index_key(const Identity& identity) {
  return fingerprint(identity.location + " " +
                     (identity.file_id.empty() ? identity.init_time : identity.file_id));
}

/// The file holds the project's id. It is a cache of `find_stored_identity`.
std::string get_index_path(const std::string& key) {
  return data_folder() + "/project-index/" + key;
}

/// How certain it is that `current` is the project of `stored`; 0 if it is not.
int rank_match(const Identity& stored, const Identity& current) {
  const auto is_equal = [&](std::string Identity::* field) {
    return !(stored.*field).empty() && stored.*field == current.*field;
  };
  const bool is_same_location = stored.location == current.location;
  if (is_equal(&Identity::file_id) || is_equal(&Identity::init_time)) {
    // A move may leave a symbolic link behind.
    const bool is_copy = resolve_links(stored.location) != current.location &&
                         compute_index_key(stored.location) == compute_index_key(stored);
    if (is_copy) return 0;
    return is_equal(&Identity::file_id) ? 3 : 2;
  }
  // `git init` in a directory that was already a project.
  if (!is_same_location && stored.location == current.root)
    return compute_index_key(stored.location) == compute_index_key(stored) ? 1 : 0;
  const bool has_only_location = stored.file_id.empty() && stored.init_time.empty();
  const bool is_restored = stored.store_file_id != current.store_file_id;
  return is_same_location && (is_equal(&Identity::remote) || has_only_location || is_restored);
}

std::optional<StoredIdentity> find_stored_identity(const Identity& current) {
  std::optional<StoredIdentity> best;
  int best_rank = 0;
  for (const std::string& directory : list_folder(get_projects_directory())) {
    const std::string id(name_of(directory));
    const auto stored = load_record<Identity>(get_identity_path(id));
    const int rank = stored ? rank_match(*stored, current) : 0;
    if (rank <= best_rank) continue;
    best = {id, *stored};
    best_rank = rank;
  }
  return best;
}

/// An approval that predates the repository holds only for the same config. It is from before `git
/// init`, or from format version 1, which identified a project by its path alone.
void revoke_inherited_approval(const Project& project) {
  const auto approval = get_file_id(approval_file(project));
  const auto repository = get_file_id(project.location);
  if (!approval || !repository || approval->created_ns >= repository->created_ns) return;
  const RepositoryConfig config = read_repository_config(project).value_or(RepositoryConfig());
  if (config == RepositoryConfig() || config != allowed_copy(project))
    std::ignore = revoke_allowed_copy(project);
}

/// Empty if the project is new, or has moved since it was last opened.
std::string read_indexed_id(const std::string& key) {
  const std::string id = read_or_empty(get_index_path(key));
  return id.size() == key.size() && std::ranges::all_of(id, is_alnum) ? id : "";
}

/// The first project at a path takes the id that format version 1 gave to that path.
std::string choose_new_id(const std::string& location, const std::string& key) {
  std::string id = fingerprint(location);
  while (exists(get_identity_path(id))) id = fingerprint(id + key);
  return id;
}

std::string register_project(Project project, const std::string& key) {
  // Neither failure prevents reading: a sandbox may make the data directory read-only.
  std::ignore = make_folders(get_projects_directory());
  const auto lock = File::lock(get_index_path("lock"));

  const Identity current = read_identity(project);
  const auto stored = find_stored_identity(current);
  project.id = stored ? stored->id : choose_new_id(project.location, key);
  if (!stored || (stored->identity.location == current.root && !project.git_dir.empty()))
    revoke_inherited_approval(project);
  if (stored && stored->identity != current) {
    relocate_handoffs(project, stored->identity.root, current.root);
    std::ignore = remove_path(get_index_path(compute_index_key(stored->identity)));
  }
  if (save_record(get_identity_path(project.id), current))
    std::ignore = write_atomically(get_index_path(key), project.id);
  return project.id;
}

}  // namespace

Project open_project(std::string_view directory) {
  return identify_project(find_project(directory));
}

Project identify_project(Project project) {
  const std::string key = compute_index_key(project.location);
  project.id = read_indexed_id(key);
  if (!project.id.empty()) return project;
  project.id =
      exists(project.location) ? register_project(project, key) : fingerprint(project.location);
  return project;
}

Project look_up_project(std::string_view directory) {
  Project project = find_project(directory);
  const std::string key = compute_index_key(project.location);
  project.id = read_indexed_id(key);
  if (!project.id.empty()) return project;
  const auto stored = find_stored_identity(read_identity(project));
  project.id = stored ? stored->id : choose_new_id(project.location, key);
  return project;
}

void refresh_identity(const Project& project) {
  const Identity current = read_identity(project);
  if (exists(project.location) && load_record<Identity>(get_identity_path(project.id)) != current)
    std::ignore = save_record(get_identity_path(project.id), current);
}

}  // namespace belay
