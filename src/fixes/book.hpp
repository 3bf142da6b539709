// Fixes as records of the memory: drafting them, counting how they fare, and finding them again.
#pragma once

#include "core/fixes.hpp"
#include "memory/store.hpp"

namespace belay::fixes {

/// The steps worth telling. None if it was the code that got fixed, and not the set-up.
std::vector<FixStep> steps_to_keep(const FixAttempt& attempt);

struct Entered {
  enum class As : std::uint8_t { nothing, drafted, counted };

  As as = As::nothing;
  std::string slug;
};

/// Counts the attempt for the fix whose steps it took, or else drafts one, unless the owner has
/// dismissed a fix for this error.
Result<Entered> enter_attempt(memory::Store& store, const FixAttempt& attempt);

/// The fixes for an error, best first.
Result<std::vector<memory::Record>> fixes_for(memory::Store& store, const ErrorSign& error);

/// "worked 3 of 4 times"
std::string track_record(const memory::Record& fix);

}  // namespace belay::fixes
