#include "hosts/summariser.hpp"

namespace belay {

Result<std::string> ask_host(const SummaryCall& call, Strings arguments) {
  arguments.insert(arguments.begin(), call.program);
  auto finished = run({arguments, call.folder, {{"BELAY_OFF", "1"}}},
                      {.max_output = std::size_t{16} << 20, .with_errors = false});
  if (!finished) return pass_on(finished);
  if (!finished->succeeded()) return fail("`{}` failed", shell_line(arguments));
  return std::move(finished->output);
}

Result<> require_flags(const SummaryCall& call, Strings arguments, std::string_view flags) {
  const auto help = ask_host(call, std::move(arguments));
  if (!help) return pass_on(help);
  const Views words = split(*help, " \t\r\n,=<[");
  for (const std::string_view flag : split(flags)) {
    if (!is_in(flag, words))
      return fail("this version of {} lacks {}, so it cannot be caged", call.program, flag);
  }
  return {};
}

}  // namespace belay
