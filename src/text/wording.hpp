// Finds turns of phrase in the `words` of a Sentence. A regular expression would take longer to
// compile than a whole hook may run.
#pragma once

#include <string_view>

namespace belay {

/// "First, then within a few words, second". Each side lists its choices with `|` between them. A
/// choice may be several words, and may end in `*` for any ending. Chinese needs no spaces.
struct Wording {
  std::string_view first;
  /// The most words, or Chinese characters, between the two. No clause break may be among them.
  int gap = 0;
  /// Empty if `first` is enough.
  std::string_view second;
};

/// A sentence cut around a match.
struct WordingMatch {
  std::string_view before;
  std::string_view between;
  std::string_view after;
  /// The words that matched the second part.
  std::string_view second;
};

/// Calls `accept` on each match, and returns whether it accepted one.
bool find_wording(std::string_view words, const Wording& wording,
                  bool (*accept)(const WordingMatch&));

/// Whether any of the choices stands anywhere, at the very start or at the very end.
bool says(std::string_view words, std::string_view choices);
bool starts_with_any(std::string_view words, std::string_view choices);
bool ends_with_any(std::string_view words, std::string_view choices);

}  // namespace belay
