#include "state/owner.hpp"

#include <algorithm>
#include <array>

#include "util/environment.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

std::string_view agent_marker() {
  constexpr std::array k_markers = {"CLAUDECODE",       "CLAUDE_CODE_SESSION_ID", "AI_AGENT",
                                    "CODEX_SESSION_ID", "CODEX_THREAD_ID",        "CODEX_CI",
                                    "CODEX_SANDBOX"};
  const auto* found = std::find_if(k_markers.begin(), k_markers.end(),
                                   [](const char* name) { return !env(name).empty(); });
  return found == k_markers.end() ? "" : *found;
}

}  // namespace

bool is_agent_shell() {
  return !agent_marker().empty();
}

Result<> require_no_agent(std::string_view act) {
  if (!is_agent_shell()) return {};
  return fail(
      "`{}` is for the owner, and this is an agent's shell ({} is set). Run it in a "
      "terminal of your own",
      act, agent_marker());
}

Result<> require_owner(std::string_view act) {
  if (auto person = require_no_agent(act); !person) return person;
  if (can_ask()) return {};
  return fail("`{}` is for the owner and needs a terminal. Run it in one of your own", act);
}

}  // namespace belay
