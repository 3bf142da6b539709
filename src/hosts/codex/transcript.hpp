#pragma once

#include <memory>

#include "hosts/transcript.hpp"

namespace belay::codex {

/// Also reads the rollouts of versions that wrote no `item_completed` rows.
std::unique_ptr<TranscriptReader> transcript_reader();

}  // namespace belay::codex
