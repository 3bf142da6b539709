// Text to token numbers, as model2vec does it: no tokens are added around the text, and unknown
// ones are dropped.
#pragma once

#include "text/model/steps.hpp"
#include "util/packing.hpp"

namespace belay {

using Tokens = std::vector<std::uint32_t>;

/// An added token's manners, kept in the high bits of its number.
constexpr std::uint32_t k_whole_word_only = 1U << 31;
constexpr std::uint32_t k_takes_left_white = 1U << 30;
constexpr std::uint32_t k_takes_right_white = 1U << 29;
constexpr std::uint32_t k_token_bits = k_takes_right_white - 1;

struct TokeniserSettings {
  /// Otherwise it is WordPiece.
  std::uint32_t is_unigram = 0;
  std::uint32_t unknown_token = k_token_bits;
  float lowest_score = 0;
  std::uint32_t longest_word = 0;
  std::uint32_t max_characters = 0;
  std::uint32_t max_tokens = 0;
};

/// Views into what `pack_tokeniser` made.
class Tokeniser {
 public:
  explicit Tokeniser(Unpacker& parts);

  [[nodiscard]] Tokens tokens(std::string_view text) const;

 private:
  void add_unigrams(Tokens& tokens, std::string_view piece) const;
  void add_word_pieces(Tokens& tokens, std::string_view word) const;

  // In the order of the file.
  TokeniserSettings settings_;
  std::string_view continuation_prefix_;
  std::string_view added_raw_;
  std::string_view added_normalised_;
  Steps pre_tokeniser_;
  Steps normaliser_;
  std::string_view vocabulary_;
};

}  // namespace belay
