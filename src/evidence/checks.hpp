// Which commands prove something, and whether they did.
#pragma once

#include <cstdint>
#include <string>

#include "shell/script.hpp"

namespace belay {

/// `CheckKind` bits; 0 for a command that checks nothing.
std::uint8_t check_kinds(const shell::Command& command);

/// The same for two spellings of one check: `make test` and `make -j4 test`.
std::string check_signature(const shell::Command& command);

/// Whether the line sleeps for some seconds, as a poll does.
bool waits_a_while(const shell::Script& script);

/// For a check whose own exit status is hidden, as behind a pipe.
bool output_shows_failure(std::string_view output);
bool output_shows_success(std::string_view output);
/// "12 passed", as when a commit hook or a script of any name has run the tests.
bool output_counts_passed_tests(std::string_view output);

}  // namespace belay
