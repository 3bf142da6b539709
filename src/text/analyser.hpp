// Turns text into terms. Everything that compares words goes through here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace belay {

/// A lower-case word, with the accents of Latin letters removed.
///
/// Each part of an identifier and each Chinese character takes one position. A whole identifier
/// and each pair of Chinese characters are terms too, and span the positions of their parts, so
/// `GitHub` matches both "github" and "git hub".
struct Term {
  std::string word;
  std::uint32_t start = 0;
  std::uint32_t end = 0;
};

struct Analysis {
  /// In the order of `start`.
  std::vector<Term> terms;
  std::uint32_t positions = 0;
  /// As a reader would count: an identifier is one word, and so are two Chinese characters.
  std::uint32_t words = 0;
  /// Polish and English share their letters, so the text as a whole decides.
  bool is_polish = false;
};

Analysis analyse(std::string_view text);

}  // namespace belay
