// What a reply claims about the work, in English, Polish, Russian or Chinese. Code, quotations,
// advice and hedges about other things are no claims.
#pragma once

#include <string_view>

namespace belay {

/// Each member is the first sentence of its kind, or empty. They point into the reply.
struct Claims {
  /// "This should work."
  std::string_view guess;
  std::string_view tests_pass;
  std::string_view build_passes;
  std::string_view lint_passes;
  /// "Everything passes".
  std::string_view checks_pass;
  /// "Fixed."
  std::string_view done;
  /// "I could not run the tests."
  std::string_view could_not_check;
  /// "I have not run the tests."
  std::string_view did_not_check;
  /// "Two tests still fail."
  std::string_view admits_failure;
};

Claims read_claims(std::string_view reply);

/// "It is probably the cache."
std::string_view speculative_diagnosis(std::string_view reply);

/// A question at the reply's end that only the user can answer. "Shall I go on?" is none.
std::string_view closing_question(std::string_view reply);

}  // namespace belay
