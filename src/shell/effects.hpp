#pragma once

#include "shell/script.hpp"

namespace belay::shell {

/// Ordered, so that the impact of several commands is their maximum.
enum class Impact : std::uint8_t {
  /// Provably changes nothing.
  none,
  /// A script, a build, a test runner: the words do not tell.
  unknown,
  changes,
};

/// Paths are absolute, and may hold a glob. Those that the words do not tell are left out.
struct Effects {
  Impact impact = Impact::unknown;
  /// Written, moved or removed. Of a copy or move into a folder, this is the folder.
  Strings written;
  Strings read;
};

Effects effects_of(const Command& command);

}  // namespace belay::shell
