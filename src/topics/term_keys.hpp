// What the topic guard counts in a text: the stems of its words, and each pair of neighbours.
#pragma once

#include <cstdint>
#include <vector>

#include "text/analyser.hpp"

namespace belay {

/// A hash. Its lowest bit is set for a word that can name a subject.
using TermKey = std::uint32_t;

constexpr bool names_a_subject(TermKey key) {
  return (key & 1) != 0;
}

struct KeyedText {
  /// Sorted, each once.
  std::vector<TermKey> keys;
  /// One for each of the analysis' terms.
  std::vector<TermKey> key_of_term;
};

/// The part of a prompt that tells its topic: the user's own words, without secrets.
std::string topic_words(std::string_view prompt);

KeyedText keyed(const Analysis& text);

}  // namespace belay
