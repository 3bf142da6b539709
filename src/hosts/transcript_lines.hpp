// Reads a transcript's text, whether the file is plain or compressed with Zstandard.
#pragma once

#include <functional>

#include "util/file.hpp"

namespace belay {

constexpr std::string_view k_zstd_suffix = ".zst";

/// As `scan_lines_forward`. All lines of a compressed file count as beginning at offset 0, and
/// damage to it counts as one line that was too long.
void scan_transcript_lines(const File& file, std::int64_t from, std::int64_t to,
                           const std::function<void(std::optional<std::string_view>)>& visit);

/// At most `max_bytes` from the start of the text.
std::string read_transcript_start(const File& file, std::size_t max_bytes);

}  // namespace belay
