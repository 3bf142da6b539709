#pragma once

#include <string>
#include <string_view>

#include "util/result.hpp"

namespace belay {

struct PackedTokeniser {
  std::string bytes;
  std::size_t tokens = 0;
};

/// Turns a `tokenizer.json` into what `Tokeniser` reads, or names the part that is not supported.
Result<PackedTokeniser> pack_tokeniser(std::string_view text, std::uint32_t max_tokens);

}  // namespace belay
