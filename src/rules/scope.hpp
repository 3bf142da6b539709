// What the rules know of the place where a call would run.
#pragma once

#include <functional>

#include "core/config.hpp"
#include "core/facts.hpp"
#include "core/project.hpp"
#include "util/files.hpp"
#include "util/process.hpp"

namespace belay {

inline const RunOptions k_git_question{
    .time_limit = 5 * k_second, .max_output = 16 * k_mebibyte, .with_errors = false};

inline bool is_truncated(const Finished& finished) {
  return finished.output.size() >= k_git_question.max_output;
}

/// The exit status that stands for a query that could not be run.
constexpr int k_status_not_run = 127;

struct Scope {
  const Config& config;
  const Project& project;
  /// The session's profile, and whether the user chose it rather than belay.
  std::string_view profile;
  bool profile_is_declared = false;
  /// Runs a read-only query: git, or a listing such as `find`.
  std::function<Finished(const Process&)> run;
  /// Null outside a session.
  const CreationFacts* creations = nullptr;
};

/// Whether a resolved path is scratch space. What lies around the project or HOME never is, even
/// where those are themselves in a temporary folder.
bool is_temporary(const std::string& path, const Project& project);

std::string home_folder();

}  // namespace belay
