// Reads Zstandard files in bounded memory.
#pragma once

#include <functional>

#include "util/file.hpp"

namespace belay {

/// Whether `file` begins with a Zstandard frame.
bool is_zstd(const File& file);

/// Calls `visit` with each block of the content, until it returns true. Returns false if the file
/// is damaged or truncated; the blocks before the damage have then been visited.
bool decompress_zstd(const File& file, const std::function<bool(std::string_view block)>& visit);

}  // namespace belay
