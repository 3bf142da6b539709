#include "engine/hook.hpp"

#include "engine/engine.hpp"
#include "hosts/hook_entries.hpp"
#include "hosts/hook_json.hpp"
#include "hosts/host.hpp"
#include "state/config_loader.hpp"
#include "state/twin_calls.hpp"
#include "util/files.hpp"
#include "util/process.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_payload_bytes = 64 * k_mebibyte;

const Host& choose_host(const Strings& arguments, const JsonObject& payload, CallLog& log) {
  const std::string line = join(arguments, "=");
  if (const auto name = after_prefix(line, "--host=")) {
    if (const auto host = find_host(*name)) return **host;
  }
  if (!arguments.empty()) {
    log.error(fmt::format("`belay hook` cannot take \"{}\". Run `belay init` to mend the hooks",
                          join(arguments, " ")));
  }
  return host_that_sent(payload);
}

/// What cannot be read cannot be checked, so such a tool call does not go ahead.
Verdict refuse_past_limit(const Event& event, std::string_view limit, CallLog& log) {
  const std::string why = fmt::format("the {} payload is past the limit of {}", event.name, limit);
  if (!are_rules_enforced(event)) {
    log.skipped(why);
    return {};
  }
  if (event.kind != EventKind::before_tool) {
    log.error(why + ", and was not checked");
    return {};
  }
  const Verdict verdict{.action = Action::block,
                        .reason = "belay: " + why + ". Split the call into smaller ones.",
                        .why = why,
                        .way_out = "split the call"};
  log.guard_ran("limits", verdict, 0);
  return verdict;
}

Verdict judge_payload(const Input& input, const JsonObject& payload, Event& event,
                      const Protocol& host, CallLog& log) {
  if (input.too_long) return refuse_past_limit(event, "64 MiB", log);
  if (payload.fault() == JsonFault::too_deep)
    return refuse_past_limit(event, "512 levels of nesting", log);
  if (payload.fault() == JsonFault::malformed || event.name.empty()) {
    event.kind = EventKind::unknown;
    log.error("a hook's input was not the JSON that the host should send, and was not checked");
  } else if (event.kind == EventKind::unknown) {
    log.error(fmt::format("the event \"{}\" is unknown, and was ignored", shorten(event.name, 60)));
  } else if (event.kind == EventKind::unused) {
    log.skipped("no guard uses this event");
  } else {
    return judge_event(event, host, log);
  }
  return {};
}

bool is_ours_to_judge(const Host& host, std::string_view payload, bool from_plugin) {
  if (has_plugin_ever_called()) return is_first_of_twins(payload, from_plugin);
  if (!from_plugin) return true;
  // The plugin's first call ever. Its twin may have gone ahead without leaving a claim.
  if (!has_own_hooks(host.wiring())) return is_first_of_twins(payload, from_plugin);
  std::ignore = is_first_of_twins("", from_plugin);
  return !has_plugin_ever_called();
}

void answer(Strings arguments) {
  CallLog log;
  const Input input = read_input(k_max_payload_bytes);
  if (is_switched_off()) return;

  const JsonObject payload(input.text);
  if (is_from_unsupported_host(payload)) return;
  const bool from_plugin = std::erase(arguments, "--plugin") > 0;
  const Host& sender = choose_host(arguments, payload, log);
  if (!is_ours_to_judge(sender, input.text, from_plugin)) return;
  const Protocol& host = sender.protocol();
  Event event = host.read_event(payload);
  Verdict verdict;
  try {
    verdict = judge_payload(input, payload, event, host, log);
  } catch (const std::exception& error) {
    log.error(fmt::format("internal error: {}", error.what()));
  }
  append_part(verdict.to_user, log.finish(event));
  write_out(host.write_verdict(event, verdict));
}

}  // namespace

void run_hook(const Strings& arguments) noexcept {
  survive_write_failures();
  try {
    answer(arguments);
  } catch (...) {
    write_out(
        "{\"systemMessage\":\"belay: a hook call ran out of memory, and was not checked\"}\n");
  }
}

}  // namespace belay
