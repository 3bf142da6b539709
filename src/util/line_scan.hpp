// Reads line-based files of any size in bounded memory.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "util/file.hpp"

namespace belay {

/// Longer lines are skipped.
constexpr std::size_t k_max_line_bytes = std::size_t{4} * 1024 * 1024;

/// Returns true to end the scan.
using LineVisitor = std::function<bool(std::string_view line)>;

/// Visits lines from the last to the first, and ends with the one that holds the byte at `floor`.
/// Returns whether the visitor ended the scan.
bool scan_lines_backward(const File& file, const LineVisitor& visit, std::int64_t floor = 0);

/// Visits the lines that begin from `from` on and before `to`. One that is too long comes as
/// nothing.
void scan_lines_forward(const File& file, std::int64_t from, std::int64_t to,
                        const std::function<void(std::optional<std::string_view>)>& visit);

/// The first line, or nothing if it is too long.
std::string first_line(const File& file);

}  // namespace belay
