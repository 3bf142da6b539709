// The loop that a launch asks for.
#pragma once

#include "core/loop.hpp"
#include "launch/request.hpp"
#include "state/loop_check.hpp"

namespace belay {

/// What an unattended run may spend. 0: no cap.
struct Caps {
  std::int64_t tokens = 0;
  Time time = 0;
};

Result<Caps> read_caps(const CommandLine& line);

/// From `--until`, `--plan`, `--max` and `--unattended`, laid over the loop of a handoff if there
/// is one. Nothing for a launch without a loop. Nothing is stored.
Result<std::optional<Loop>> wanted_loop(const LaunchRequest& request, const Config& config);

/// Runs a newly given check of `request.loop` once. See `run_initial_check`.
Result<> validate_check(LaunchRequest& request, const Config& config, const Narrator& narrate);

/// Stores the loop for the next session that arrives with its id.
Result<> offer_loop(Loop loop);

/// Whether belay's own settings let its hooks keep a loop going here.
Result<> check_loop_guard(const Config& config, const Project& project);

/// The first prompt of a session that has only the loop to go by.
std::string opening_prompt(const Loop& loop);

}  // namespace belay
