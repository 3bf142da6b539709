// Every model call in a set of transcripts, each once.
#pragma once

#include <functional>

#include "hosts/transcript_files.hpp"
#include "hosts/usage.hpp"

namespace belay {

struct Calls {
  /// In the order of time.
  std::vector<CallUsage> calls;
  std::vector<CallSource> sources;
  std::int64_t skipped_lines = 0;
  Strings unreadable;
};

/// Reads on all cores. Memory grows with the number of calls, not with the size of the files.
/// `progress` gets the share that has been read, on the caller's thread.
Calls read_calls(const std::vector<TranscriptFile>& files,
                 const std::function<void(double)>& progress);

}  // namespace belay
