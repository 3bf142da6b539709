#pragma once

#include "shell/lexer.hpp"

namespace belay::shell {

struct Structure {
  Block block;
  /// If not, the block lists the simple commands with no regard for what encloses them.
  bool valid = true;
};

/// Nests the tokens with tree-sitter's bash grammar. Mere lists and pipelines go round it, because
/// touching its tables costs more than the rest of a hook.
Structure structure_of(std::vector<Token> tokens, Reading& reading);

}  // namespace belay::shell
