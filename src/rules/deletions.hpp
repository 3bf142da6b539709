// What a command deletes, whichever program it is.
#pragma once

#include "rules/lost_work.hpp"

namespace belay {

bool is_deleting_program(std::string_view program);

/// One operand of a deleting command.
struct DeleteOperand {
  shell::Word word;
  bool is_recursive = false;
  /// For a mirroring copy: whether a file below the operand is deleted or replaced.
  std::function<bool(const std::string&)> selects;
  /// The command's options exclude some of the files below the operand.
  bool is_filtered = false;
};

std::vector<DeleteOperand> get_delete_operands(const CommandInLine& at);

/// The files and directories that `operand` stands for. For names that cannot be listed, this is
/// every file that they could name.
std::vector<Deletion> expand_operand(const CommandInLine& at, const DeleteOperand& operand);

}  // namespace belay
