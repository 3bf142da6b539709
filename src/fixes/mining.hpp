// Drafts from sessions that are over.
#pragma once

#include "hosts/transcript_files.hpp"

namespace belay::fixes {

struct Draft {
  /// The top of the project that it went to.
  std::string project;
  std::string slug;
};

struct Mined {
  std::vector<Draft> drafts;
  /// Further attempts, counted for fixes that were there.
  std::int64_t counted = 0;
  std::int64_t failed_commands = 0;
  std::int64_t broken_lines = 0;
  Strings skipped;
};

/// Nothing in them is run, and reading one again changes nothing.
Result<Mined> mine_transcripts(const std::vector<TranscriptFile>& files);

}  // namespace belay::fixes
