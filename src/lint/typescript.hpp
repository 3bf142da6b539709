#pragma once

#include "lint/jobs.hpp"

namespace belay::lint {

/// Runs tsc on the job's tsconfig.json and on each project that it references below its directory.
/// `tsc --build` would follow the references too, but it writes into the work tree.
Result<Finished> run_tsc(const Job& job, RunOptions options);

}  // namespace belay::lint
