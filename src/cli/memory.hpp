// What the `memory` commands share.
#pragma once

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "memory/store.hpp"

namespace belay {

constexpr Operand k_slug_operand{"SLUG", "As `belay memory list` shows it", true};

/// This project's, with what its team has shared picked up.
Result<memory::Store> memory_here();

struct OpenRecord {
  memory::Store store;
  memory::Record record;
};
Result<memory::Record> find_record(memory::Store& store, std::string_view slug);
Result<OpenRecord> open_record(std::string_view slug);

/// The owner only on a terminal: a script may add records, but not touch approved ones.
memory::Actor actor_here();

std::vector<Command> memory_writing_commands();
std::vector<Command> memory_owner_commands();
std::vector<Command> memory_transfer_commands();

}  // namespace belay
