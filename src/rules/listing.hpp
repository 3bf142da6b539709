// Finds the names that a pipeline such as `git branch --merged | grep -v main` passes to a deleting
// command, by running it. Hooks run outside the host's sandbox, so a stage runs only if its program
// and every option are on a list of read-only ones, and each word is passed as a quoted literal.
#pragma once

#include "rules/builtin.hpp"

namespace belay {

/// The first stage of the pipeline that ends in `commands[producer]`.
const shell::Command& get_pipeline_source(const CommandInLine& at, shell::CommandIndex producer);

/// The starting points of a `find` command.
shell::Words get_find_roots(const shell::Command& find);

/// The names that `commands[producer]` prints or, for a `find` with actions, acts on. Nothing if
/// the pipeline is not provably read-only, fails, or reads what the line changes first.
std::optional<Strings> list_names(const CommandInLine& at, shell::CommandIndex producer);

/// The values that `word`, an argument of `at.command`, takes. Nothing if they are unknown.
std::optional<Strings> resolve_word(const CommandInLine& at, const shell::Word& word);
std::optional<Strings> resolve_words(const CommandInLine& at, std::span<const shell::Word> words);

}  // namespace belay
