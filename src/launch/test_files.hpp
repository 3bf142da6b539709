// Which tests a run has changed, since weakening one is the cheapest way to pass a check.
#pragma once

#include <map>

#include "core/project.hpp"
#include "util/strings.hpp"

namespace belay {

class TestFiles {
 public:
  /// Remembers the test files as they are now, committed or not.
  explicit TestFiles(const Project& project);

  /// Lines such as "deleted tests/a.py". `worktree` may be one that was made since.
  [[nodiscard]] Strings changes(const Project& worktree) const;

 private:
  std::string root_;
  std::string commit_;
  std::map<std::string, std::string> fingerprints_;
};

}  // namespace belay
