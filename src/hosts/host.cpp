#include "hosts/host.hpp"

#include <array>

#include "hosts/claude/claude.hpp"
#include "hosts/codex/codex.hpp"
#include "hosts/protocol.hpp"
#include "hosts/usage.hpp"
#include "util/environment.hpp"
#include "util/process.hpp"

namespace belay {
namespace {

constexpr std::array k_hosts = {
    Host{"claude", "Claude Code", "2.1.361", "BELAY_CLAUDE", "CLAUDE_CODE_SESSION_ID",
         claude::protocol, claude::launcher, claude::headless, claude::wiring, claude::summariser,
         claude::usage_reader, claude::inventory},
    Host{"codex", "Codex", "0.182.0", "BELAY_CODEX", "CODEX_SESSION_ID", codex::protocol,
         codex::launcher, codex::headless, codex::wiring, codex::summariser, codex::usage_reader,
         codex::inventory},
};

}  // namespace

std::string Host::program() const {
  return std::string(env(program_variable).empty() ? name : env(program_variable));
}

bool Host::is_installed() const {
  return find_program(program()).has_value();
}

std::span<const Host> all_hosts() {
  return k_hosts;
}

Result<const Host*> find_host(std::string_view name) {
  Views names;
  for (const Host& host : k_hosts) {
    if (host.name == name) return &host;
    names.push_back(host.name);
  }
  return fail("unknown host \"{}\". --host takes {}", shorten(name, 40), join(names, " or "));
}

const Host& host_that_sent(const JsonObject& payload) {
  for (const Host& host : k_hosts) {
    if (host.protocol().recognises(payload)) return host;
  }
  return k_hosts.front();
}

std::string_view session_of_this_shell() {
  for (const Host& host : k_hosts) {
    if (const auto session = env(host.session_variable); !session.empty()) return session;
  }
  return {};
}

const Host& default_host() {
  for (const Host& host : k_hosts) {
    if (host.is_installed()) return host;
  }
  return k_hosts.front();
}

}  // namespace belay
