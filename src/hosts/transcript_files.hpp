#pragma once

#include <vector>

#include "hosts/host.hpp"
#include "util/strings.hpp"

namespace belay {

struct TranscriptFile {
  std::string path;
  const Host* host = nullptr;
  std::int64_t size = 0;
};

/// The named files and the `.jsonl` and `.jsonl.zst` files below the named folders, each once. With
/// no paths, all of the user's.
Result<std::vector<TranscriptFile>> find_transcripts(const Strings& paths);

}  // namespace belay
