#include "core/project.hpp"

#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"
#include "util/process.hpp"

namespace belay {
namespace {

/// Where one of git's one-line pointer files leads.
std::string follow_pointer(const std::string& file, std::string_view label = "") {
  const std::string text = read_or_empty(file);
  if (text.empty() || !text.starts_with(label)) return {};
  return resolve_links(path_from(parent_of(file), trim(text.substr(label.size()))));
}

Project make_project(const std::string& root, const std::string& git_dir) {
  return {.root = root,
          .main_root = root,
          .git_dir = git_dir,
          .common_dir = git_dir,
          .location = git_dir.empty() ? root : git_dir};
}

std::optional<Project> linked_project(const std::string& root, const std::string& pointer) {
  const std::string git_dir = follow_pointer(pointer, "gitdir:");
  if (git_dir.empty()) return std::nullopt;
  Project project = make_project(root, git_dir);
  // Only a worktree that the repository points back to shares its identity and its approval.
  const std::string common_dir = follow_pointer(git_dir + "/commondir");
  if (!common_dir.empty() && follow_pointer(git_dir + "/gitdir") == pointer) {
    project.common_dir = common_dir;
    project.location = common_dir;
    if (name_of(common_dir) == ".git") project.main_root = parent_of(common_dir);
  } else if (contains(git_dir, "/modules/")) {
    Project outer = find_worktree(parent_of(root));
    if (is_within(git_dir, outer.common_dir)) return outer;
  } else {
    project.location = pointer;
  }
  return project;
}

/// The nearest directory with a `.belay.toml` from `start` up to, but excluding, `ceiling`.
Project find_plain_project(const std::string& start, std::string_view ceiling) {
  for (std::string root = start; root != ceiling; root = parent_of(root)) {
    if (exists(root + "/.belay.toml")) return make_project(root, "");
  }
  return make_project(start, "");
}

/// Empty if git fails.
std::string query_git(const std::string& directory, const Strings& arguments) {
  Strings argv = {"git", "-c", "core.fsmonitor=false"};
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  const auto result = run({argv, directory}, {.time_limit = 5 * k_second, .with_errors = false});
  return result && result->succeeded() ? std::string(trim(result->output)) : "";
}

}  // namespace

Project find_project(std::string_view directory) {
  Project project = find_worktree(directory);
  const std::string_view home = env("HOME");
  if (project.git_dir.empty() || project.root == directory || !home.starts_with('/'))
    return project;
  if (!is_within(resolve_links(home), project.root)) return project;
  const std::string start = resolve_links(directory);
  if (start == project.root || !query_git(start, {"ls-files"}).empty()) return project;
  return find_plain_project(start, project.root);
}

Project find_worktree(std::string_view directory) {
  const std::string start = resolve_links(directory);
  for (std::string root = start; root != "/"; root = parent_of(root)) {
    const std::string marker = root + "/.git";
    const auto info = file_info(marker);
    if (!info) continue;
    if (!info->is_folder) {
      if (auto project = linked_project(root, marker)) return std::move(*project);
    } else if (exists(marker + "/HEAD")) {
      return make_project(root, marker);
    }
  }
  return find_plain_project(start, "/");
}

std::string nearest_package(const Project& project, std::string_view file) {
  const Views manifests = split(
      "package.json Cargo.toml go.mod pyproject.toml setup.py pom.xml build.gradle "
      "build.gradle.kts Gemfile composer.json mix.exs deno.json Package.swift");
  for (std::string folder = parent_of(file);
       folder != project.root && is_within(folder, project.root); folder = parent_of(folder)) {
    for (const std::string_view manifest : manifests) {
      if (exists(path_from(folder, manifest))) return folder;
    }
  }
  return project.root;
}

std::string current_branch(const Project& project) {
  if (project.git_dir.empty()) return {};
  const std::string head = read_or_empty(project.git_dir + "/HEAD");
  const std::string_view branch = after_prefix(head, "ref: refs/heads/").value_or("");
  // A reftable repository has this placeholder in its HEAD file.
  if (branch == ".invalid") return query_git(project.root, {"branch", "--show-current"});
  return std::string(branch);
}

}  // namespace belay
