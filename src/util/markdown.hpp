#pragma once

#include <string_view>
#include <vector>

namespace belay {

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The content of the fenced code blocks and HTML comments of a CommonMark document, in order. A
/// fence or comment that is never closed is left out, so that it hides no later text.
std::vector<ByteRange> find_literal_ranges(std::string_view markdown);

}  // namespace belay
