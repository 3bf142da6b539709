#include "launch/choice.hpp"

#include "hosts/hook_entries.hpp"

namespace belay {

Result<const Host*> chosen_host(const CommandLine& line, std::string_view preferred,
                                const Project& project) {
  if (line.has("--host")) return find_host(line.value("--host"));
  if (!preferred.empty()) {
    auto host = find_host(preferred);
    if (!host || (*host)->is_installed() || !default_host().is_installed()) return host;
  }
  for (const Host& host : all_hosts()) {
    if (host.is_installed() && is_set_up(host.wiring(), project)) return &host;
  }
  return &default_host();
}

Result<CommandLine> consistent_reading(
    const Strings& words, const Project& project,
    const std::function<std::string(const CommandLine&)>& preferred_host) {
  std::vector<const Host*> hosts = {&default_host()};
  for (const Host& host : all_hosts()) {
    if (&host != hosts.front()) hosts.push_back(&host);
  }
  for (const Host* host : hosts) {
    const CommandLine line = parse_command_line(words, host->launcher());
    const auto chosen = chosen_host(line, preferred_host(line), project);
    if (!chosen) return pass_on(chosen);
    if (*chosen == host) return read_for(*host, words);
  }
  return fail(
      "these flags mean different things to each host, and the task decides the host. Add --host, "
      "or put `--` before the task");
}

Result<CommandLine> read_for(const Host& host, const Strings& words) {
  CommandLine line = parse_command_line(words, host.launcher());
  if (!line.error.empty()) return fail("{}", line.error);
  if (line.has("--json") && !line.has("--dry-run")) return fail("--json needs --dry-run");
  return line;
}

}  // namespace belay
