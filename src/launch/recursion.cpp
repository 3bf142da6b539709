#include "launch/recursion.hpp"

#include "hosts/host.hpp"
#include "util/environment.hpp"
#include "util/process.hpp"

namespace belay {
namespace {

/// Holds "DEPTH SESSION". SESSION is the host session whose shell ran the launch, if any.
constexpr const char* k_depth_variable = "BELAY_LAUNCH_DEPTH";

/// A shim that names the real executable adds one valid level.
constexpr std::int64_t k_max_depth = 2;

}  // namespace

Result<> guard_against_recursion(std::string_view program, std::string_view program_variable) {
  const std::string session = fingerprint(session_of_this_shell());
  const Views inherited = split(env(k_depth_variable));
  const std::int64_t depth =
      inherited.size() == 2 && inherited[1] == session ? to_integer(inherited[0]).value_or(0) : 0;
  if (depth >= k_max_depth) {
    return fail(
        "endless recursion: {} runs belay, which would run it again. Set {} to the host's real "
        "executable",
        find_program(program).value_or(std::string(program)), program_variable);
  }
  set_env(k_depth_variable, fmt::format("{} {}", depth + 1, session));
  return {};
}

}  // namespace belay
