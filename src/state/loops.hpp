#pragma once

#include <functional>
#include <vector>

#include "core/config.hpp"
#include "core/loop.hpp"
#include "core/project.hpp"
#include "state/stored_record.hpp"

namespace belay {

/// Whoever also locks the session locks it first.
using LockedLoop = LockedRecord<Loop>;

/// Carries a loop's id from the launcher to the hooks.
constexpr const char* k_loop_variable = "BELAY_LOOP";

std::string loop_file(std::string_view id);

/// Not yet stored, with a fresh id and the config's limit.
Loop new_loop(const Project& project, const Config& config, std::string_view task);

/// Makes `loop` the one loop of a session, and ends the one that it replaces.
Result<> give_loop(Loop loop, std::string_view session_id, std::string& sessions_loop);

/// Saves `loop`. The command of one that has ended is never run again, and is stored redacted.
Result<> save_loop(LockedLoop& loop);

Result<> store_loop(const Loop& loop);

/// Changes the stored loop under its lock, unless it has ended. Returns it as it then is.
Result<Loop> update_loop(std::string_view id, const std::function<void(Loop&)>& change);

/// Newest first.
std::vector<Loop> all_loops();

}  // namespace belay
