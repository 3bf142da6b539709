// Hooks write what is due into a check's record, and a detached worker brings the record up to
// date.
#pragma once

#include "lint/comparison.hpp"
#include "lint/jobs.hpp"
#include "state/stored_record.hpp"

namespace belay::lint {

/// What one agent knows of one job.
struct CheckState {
  /// One of the job's files, by which a later hook finds the job again.
  std::string file;
  Findings known;
  /// Of the text that `known` belongs to.
  std::string stamp;
  /// Whether nothing but `edits` has changed since then.
  bool is_exact = false;
  std::vector<Edit> edits;
  /// A run is due while these differ.
  std::int64_t asked = 0;
  std::int64_t answered = 0;
  /// With no edits, a run counts only for the text of this stamp: an edit may be under way.
  std::string baseline_stamp;
  std::string failure;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("file", file);
    visit("known", known);
    visit("stamp", stamp);
    visit("is_exact", is_exact);
    visit("edits", edits);
    visit("asked", asked);
    visit("answered", answered);
    visit("baseline_stamp", baseline_stamp);
    visit("failure", failure);
  }

  [[nodiscard]] bool is_due() const { return asked != answered; }
};

using LockedCheck = LockedRecord<CheckState>;

struct Check {
  Job job;
  std::string record;

  /// Exists while the tool's latest run in this package outlasted a hook's wait.
  [[nodiscard]] std::string slow_marker() const { return job.home + "/slow"; }
};

/// Sees to it that what is due gets done, and returns at once unless the checker is in-process.
void start_worker(const Check& check, const LintConfig& config);

}  // namespace belay::lint
