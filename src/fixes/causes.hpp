// How tools word the failures that lie in the set-up rather than in the code.
#pragma once

#include <span>
#include <string_view>

namespace belay::fixes {

struct Cause {
  std::string_view name;
  /// In lower case, separated by `|`. With `^`, what stands before the phrase on its line does not
  /// tell one error from another; with `$`, what stands after it does not.
  std::string_view phrases;
  /// Broken code says this as often as a broken set-up does.
  bool is_doubtful = false;
};

constexpr std::string_view k_missing_command = "missing command";
constexpr std::string_view k_missing_module = "missing module";
constexpr std::string_view k_missing_file = "missing file";
constexpr std::string_view k_no_access = "no access";
constexpr std::string_view k_service_down = "service not reached";

/// The more telling ones first.
std::span<const Cause> known_causes();

/// Whether a fix for it must be beyond doubt. An error of no known cause has an empty name.
bool is_doubtful(std::string_view cause);

}  // namespace belay::fixes
