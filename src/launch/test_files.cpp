#include "launch/test_files.hpp"

#include "evidence/code_files.hpp"
#include "util/files.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::string_view k_test_patterns =
    "test tests spec specs __tests__ __snapshots__ testdata e2e conftest.py test.* tests.* test_* "
    "test-* *_test.* *_tests.* *-test.* *_spec.* *.test.* *.spec.* *Test.* *Tests.* *.bats *.snap";

bool is_test_file(std::string_view path) {
  static const Views patterns = split(k_test_patterns);
  return !contains(path, "__pycache__/") &&
         std::any_of(patterns.begin(), patterns.end(),
                     [&](std::string_view pattern) { return glob_matches(pattern, path); });
}

std::string output_of(const Process& process) {
  const auto finished = run(process, {.max_output = 256 * k_mebibyte, .with_errors = false});
  return finished && finished->succeeded() ? finished->output : "";
}

Views nul_separated(std::string_view listing) {
  return split(listing, std::string_view("\0", 1));
}

std::map<std::string, std::string> fingerprints_in(const Project& project) {
  std::map<std::string, std::string> fingerprints;
  const std::string listing = output_of(file_lister(project));
  for (const std::string_view name : nul_separated(listing)) {
    const std::string path = path_from(project.root, name);
    const std::string relative = relative_to(path, project.root);
    if (!is_test_file(relative)) continue;
    if (const auto info = file_info(path)) {
      fingerprints[relative] =
          fmt::format("{} {}", info->size, fingerprint(read_or_empty(path, 64 * k_mebibyte)));
    }
  }
  return fingerprints;
}

/// A new worktree began as a commit, without the uncommitted work of the tree that it came from.
Strings changes_since(const std::string& commit, const Project& worktree) {
  Strings changes;
  const auto add = [&](std::string_view how, const Strings& arguments) {
    Strings argv = {"git", "-c", "core.fsmonitor=false"};
    argv.insert(argv.end(), arguments.begin(), arguments.end());
    const std::string listing = output_of({argv, worktree.root});
    for (const std::string_view path : nul_separated(listing)) {
      if (is_test_file(path)) changes.push_back(fmt::format("{} {}", how, path));
    }
  };
  for (const auto& [how, filter] : {std::pair{"deleted", "D"}, {"changed", "MT"}, {"added", "A"}})
    add(how, {"diff", "--name-only", "--no-renames", "-z", "--diff-filter", filter, commit, "--"});
  add("added", {"ls-files", "-z", "--others", "--exclude-standard"});
  return changes;
}

}  // namespace

TestFiles::TestFiles(const Project& project)
    : root_(project.root),
      commit_(trim(output_of({{"git", "rev-parse", "HEAD"}, project.root}))),
      fingerprints_(fingerprints_in(project)) {}

Strings TestFiles::changes(const Project& worktree) const {
  if (worktree.root != root_) return changes_since(commit_, worktree);
  Strings changes;
  const auto present = fingerprints_in(worktree);
  for (const auto& [path, before] : fingerprints_) {
    const auto after = present.find(path);
    if (after == present.end()) {
      changes.push_back("deleted " + path);
    } else if (after->second != before) {
      changes.push_back("changed " + path);
    }
  }
  for (const auto& [path, after] : present) {
    if (!fingerprints_.contains(path)) changes.push_back("added " + path);
  }
  return changes;
}

}  // namespace belay
