#pragma once

#include "lint/finding.hpp"
#include "lint/jobs.hpp"

namespace belay::lint {

/// Runs a checker to its end. `text` stands for the job's file, if the checker takes a text.
/// The caller holds the job's slot.
Result<Findings> run_checker(const Job& job, const std::string& text, Time time_limit);

}  // namespace belay::lint
