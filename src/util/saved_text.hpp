// Text as editors save it: perhaps after a byte-order mark, with lines that end in LF, CRLF or CR.
// A program's output is another matter: there a lone CR ends no line, and `split_lines` is right.
#pragma once

#include "util/strings.hpp"

namespace belay {

/// Without the mark and the line ends. A last line end adds no empty line.
Views saved_lines(std::string_view text);

/// The first line's, or LF.
std::string_view line_end_of(std::string_view text);

/// Without the mark, and with LF for every line end.
std::string with_line_feeds(std::string_view text);

}  // namespace belay
