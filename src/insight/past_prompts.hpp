#pragma once

#include <functional>

#include "core/project.hpp"
#include "hosts/transcript_files.hpp"

namespace belay {

/// The user's own words in each prompt of each session, the latest session first, up to a limit.
/// With a `project`, only the sessions that began in it. `progress` gets the share that is done.
std::vector<Strings> past_prompts(const std::vector<TranscriptFile>& files, const Project* project,
                                  const std::function<void(double)>& progress);

}  // namespace belay
