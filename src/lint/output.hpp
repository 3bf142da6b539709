#pragma once

#include "lint/finding.hpp"
#include "lint/jobs.hpp"

namespace belay::lint {

/// The findings in what a checker printed. An error if it failed and named none.
Result<Findings> read_findings(const Job& job, const Finished& finished);

}  // namespace belay::lint
