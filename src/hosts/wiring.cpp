#include "hosts/wiring.hpp"

#include "util/paths.hpp"
#include "util/process.hpp"

namespace belay {

bool Installation::names(std::string_view executable) const {
  return !executable.empty() &&
         (name_of(executable) == "belay" || executable == program || executable == former_program);
}

std::string foreign_server_note(std::string_view host_title) {
  return fmt::format(
      "{} has another MCP server called belay, which stays. Rename it and run `belay init` again "
      "to get the memory's tools.",
      host_title);
}

std::string stable_program() {
  const std::string_view name = program_as_invoked();
  std::string invoked = find_program(name).value_or(std::string(name));
  const auto on_path = find_program("belay");
  if (on_path && resolve_links(*on_path) == resolve_links(invoked)) return *on_path;
  return invoked;
}

}  // namespace belay
