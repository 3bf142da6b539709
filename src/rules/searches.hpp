// Applies `Read(...)` rules to commands that print files without naming them, such as `grep -r`.
#pragma once

#include "rules/call.hpp"
#include "rules/scope.hpp"

namespace belay {

/// If `call` would print lines of a file that `rule` restricts: a sentence that names the file and
/// the exclusion to add.
std::optional<std::string> find_printed_file(const CustomRule& rule, const Call& call,
                                             const Scope& scope);

}  // namespace belay
