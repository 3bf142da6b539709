// What a tokenizer does to a text before it looks at its vocabulary.
#pragma once

#include <vector>

#include "util/strings.hpp"

namespace belay {

/// The numbers are stored in the model's file.
enum class StepKind : std::uint8_t {
  charsmap,
  replace,
  prepend,
  squeeze_spaces,
  squeeze_white,
  strip_left,
  strip_right,
  lower_case,
  nfc,
  nfd,
  nfkc,
  nfkd,
  drop_marks,
  drop_accents,
  drop_controls,
  space_ideographs,

  split_at_white,
  isolate_punctuation,
  split_words,
  ensure_prefix,
  split_before,
};

struct TokeniserStep {
  StepKind kind;
  /// What the step looks for, and what it puts in.
  std::string_view from;
  std::string_view to;
};
using Steps = std::vector<TokeniserStep>;

void pack_step(std::string& packed, const TokeniserStep& step);
Steps unpack_steps(std::string_view packed);

std::string normalise(const Steps& steps, std::string_view text);
/// The pieces that no token may cross. None is empty.
Strings pre_tokenise(const Steps& steps, std::string_view text);

}  // namespace belay
