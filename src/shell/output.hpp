#pragma once

#include "shell/scope.hpp"

namespace belay::shell {

/// What a command prints, less the last newline, where its words and its input tell: `echo`,
/// `printf`, `cat`, `pwd` and `mktemp`, whose template stands for the name it would choose. For
/// `git rev-parse --show-toplevel`, and for nothing else in this layer, the disk is looked at.
std::optional<Word> output_of(const Command& command, const std::optional<Word>& input,
                              const Scope& scope);

}  // namespace belay::shell
