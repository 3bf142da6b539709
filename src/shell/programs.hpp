// What well-known programs do to files.
#pragma once

#include <span>

#include "shell/effects.hpp"

namespace belay::shell {

/// What a program's operands are. A `script` is a pattern or program that comes before the files.
enum class Operands : std::uint8_t {
  other,
  read,
  script_then_read,
  written,
  script_then_written,
  copied,
  second_written
};

/// All lists are separated by spaces.
struct Program {
  std::string_view names;
  /// If given, the row holds only for these first operands.
  std::string_view subcommands;
  Impact impact = Impact::none;
  Operands operands = Operands::other;
  std::string_view with_value;
  /// If given, the row holds only with one of these flags, or with one of these second operands.
  std::string_view only_with;
  /// Flags that give the script, so that no operand does.
  std::string_view script_flags;
  /// Flags whose value is a file to write.
  std::string_view output_flags;
};

/// The first row that holds for a command describes it.
std::span<const Program> known_programs();

}  // namespace belay::shell
