#pragma once

#include <bitset>
#include <vector>

#include "text/analyser.hpp"

namespace belay {

/// Positions in an analysed text.
struct Span {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
};

/// Finds words and phrases in one text, whatever their case and inflection.
class PhraseFinder {
 public:
  explicit PhraseFinder(std::string_view text);

  [[nodiscard]] const Analysis& analysis() const { return text_; }
  [[nodiscard]] std::vector<Span> find(std::string_view phrase) const;

 private:
  [[nodiscard]] bool is_same_word(std::size_t index, const std::string& word, bool as_polish) const;
  /// Where the match ends if the phrase goes on from `phrase_at` in the term at `index`, else 0.
  [[nodiscard]] std::uint32_t match(const Analysis& phrase, std::uint32_t phrase_at,
                                    std::size_t index) const;

  Analysis text_;
  /// The pairs of letters that its terms begin with, which rule most phrases out at once.
  std::bitset<std::size_t{26} * 26> openings_;
  /// Filled as needed: most terms are never compared closely.
  mutable std::vector<std::string> stems_;
};

}  // namespace belay
