// Which checkers apply to a file, and how each is started.
#pragma once

#include "core/config.hpp"
#include "core/project.hpp"
#include "lint/tools.hpp"
#include "util/process.hpp"

namespace belay::lint {

struct Job {
  const Tool* tool = nullptr;
  Reach reach = Reach::text;
  std::string name;
  std::string file;
  std::string root;
  Process process;
  /// For the files that it covers, if it is a custom tool.
  std::string glob;
  /// Shared by all sessions, one for each tool and package: its lock, its cache, whether it is
  /// slow.
  std::string home;

  /// The same for all files that one run covers.
  [[nodiscard]] std::string id() const;
  /// Changes whenever the text that a run would read does.
  [[nodiscard]] std::string stamp() const;
};

/// Judged by the name alone wherever it has an extension, so that other files cost nothing.
bool may_have_checker(const Config& config, const Project& project, const std::string& file);

std::vector<Job> jobs_for(const Config& config, const Project& project, const std::string& file);

}  // namespace belay::lint
