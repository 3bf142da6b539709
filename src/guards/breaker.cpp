#include "guards/breaker.hpp"

#include "evidence/checks.hpp"
#include "guards/call_key.hpp"
#include "state/redact.hpp"
#include "util/files.hpp"

namespace belay {
namespace {

constexpr std::size_t k_calls_tracked = 64;
constexpr std::size_t k_open_calls_tracked = 16;
constexpr std::size_t k_quoted_bytes = 600;
constexpr std::string_view k_way_out =
    "an edit, a new prompt or the cooldown lifts it; `belay pause breaker`";

struct Failed {
  std::string key;
  std::string call;
  std::string label;
  std::string error;
  /// The host rejects such a call before any hook sees it, or the call is a poll with its own wait.
  bool is_never_denied = false;
};

/// Durations and addresses differ between two runs of the very same error.
std::string error_fingerprint(std::string_view error) {
  std::string steady;
  for (const std::string_view word : split(tail_of(error, 4 * k_quoted_bytes))) {
    const bool is_measure = std::any_of(word.begin(), word.end(), is_digit) &&
                            (word.find_first_of(".:") != std::string_view::npos ||
                             contains(word, "0x") || contains(word, "ms"));
    for (const char c : word) {
      if (!is_measure || !is_digit(c)) steady += c;
    }
  }
  return fingerprint(steady);
}

std::string quoted(std::string_view error) {
  error = trim(error);
  if (error.empty()) return "It printed nothing.";
  const std::string end = redact(tail_of(error, 8 * k_quoted_bytes));
  return "Its error, as data:\n> " + replace_all(tail_of(end, k_quoted_bytes), "\n", "\n> ");
}

bool is_lifted(const FailingCall& call, const Situation& now) {
  return call.progress != now.facts.last_progress ||
         now.event.time - call.time >= now.config.breaker.cooldown * k_second;
}

auto find_call(BreakerState& state, const std::string& key) {
  return std::find_if(state.calls.begin(), state.calls.end(),
                      [&](const FailingCall& call) { return call.key == key; });
}

Verdict advice_for(const FailingCall& call, const Failed& failed, const BreakerConfig& config) {
  const auto speak = [&](std::string why, std::string_view advice) {
    return Verdict{.to_model = fmt::format("belay: {}. {}\n{}", why, advice, quoted(failed.error)),
                   .why = std::move(why),
                   .way_out = std::string(k_way_out)};
  };
  const std::string in_a_row = fmt::format("{} has failed {} times with nothing changed in between",
                                           failed.label, call.count);
  if (call.count == config.deny) {
    const bool will_deny = !failed.is_never_denied && config.mode == Mode::on;
    return speak(in_a_row,
                 will_deny
                     ? "Change your approach: this call is denied until something has changed."
                     : "Change your approach.");
  }
  if (call.count == config.advise)
    return speak(in_a_row, "Read the error and remove its cause before you try again.");
  if (call.count == 1 && config.advise > 0 && call.same_errors > 1 &&
      call.same_errors % config.advise == 0) {
    return speak(
        fmt::format("{} has given the very same error after {} different attempts", failed.label,
                    call.same_errors),
        "Your changes are not reaching its cause: question your diagnosis before you edit again.");
  }
  return {};
}

Verdict count_failure(const Failed& failed, const Situation& now, BreakerState& state) {
  const auto found = find_call(state, failed.key);
  FailingCall call = found != state.calls.end() ? *found : FailingCall{.key = failed.key};
  if (!failed.call.empty() && call.last_call == failed.call && failed.is_never_denied) return {};
  const std::string error = error_fingerprint(failed.error);
  if (call.count == 0 || is_lifted(call, now)) {
    // Waiting for something to come up is no attempt at a fix.
    const bool has_tried = call.count > 0 && call.edits != now.facts.edits;
    call.same_errors = has_tried && call.error == error ? call.same_errors + 1 : 1;
    call.count = 0;
  }
  ++call.count;
  call.error = error;
  call.last_call = failed.call;
  call.time = now.event.time;
  call.progress = now.facts.last_progress;
  call.edits = now.facts.edits;
  call.is_never_denied = failed.is_never_denied;
  return advice_for(
      remember(state.calls, call, k_calls_tracked, [](auto& a, auto& b) { return a.key == b.key; }),
      failed, now.config.breaker);
}

void add(Verdict& all, const Verdict& more) {
  append_part(all.to_model, more.to_model, "\n\n");
  if (more.why.empty()) return;
  all.why = more.why;
  all.way_out = more.way_out;
}

/// Codex sends no event for a failed patch or MCP call, so the next event has to look it up.
Verdict settle_open_calls(const Situation& now, BreakerState& state) {
  Verdict verdict;
  for (const OpenCall& open : std::exchange(state.open_calls, {})) {
    if (open.id == now.event.tool.id && now.event.kind == EventKind::after_tool) continue;
    const auto ending =
        open.agent == now.event.agent ? now.host.find_ending(now.event, open) : std::nullopt;
    if (!ending) {
      if (now.event.kind != EventKind::stop) state.open_calls.push_back(open);
    } else if (ending->failed) {
      add(verdict, count_failure({open.key, open.id, open.label, ending->error}, now, state));
    }
  }
  return verdict;
}

Verdict before_call(const Situation& now, BreakerState& state) {
  const ToolCall& tool = now.event.tool;
  if (state.calls.empty() && !tool.may_fail_silently) return {};
  const std::string key = call_key(now.event, tool);
  const auto call = find_call(state, key);
  const BreakerConfig& config = now.config.breaker;
  if (call != state.calls.end() && config.deny > 0 && call->count >= config.deny &&
      !call->is_never_denied && !is_lifted(*call, now)) {
    const std::string why = fmt::format("{} has failed {} times, and nothing has changed since",
                                        call_label(tool, now.project), call->count);
    return {.action = Action::block,
            .reason = fmt::format(
                "belay: {}, so it was not run. Change your approach: fix the cause, try "
                "something else, or tell the user what is in the way.",
                why),
            .why = why,
            .way_out = std::string(k_way_out)};
  }
  if (tool.may_fail_silently) {
    const OpenCall open{tool.id,
                        now.event.agent,
                        key,
                        call_label(tool, now.project),
                        tool.kind == ToolKind::edit,
                        file_info(now.event.transcript).value_or(FileInfo()).size};
    remember(state.open_calls, open, k_open_calls_tracked,
             [](auto& a, auto& b) { return a.id == b.id; });
  }
  return {};
}

Verdict after_call(const ToolCall& tool, bool is_never_denied, const Situation& now,
                   BreakerState& state) {
  if (tool.outcome == Outcome::failed) {
    return count_failure({call_key(now.event, tool), tool.id, call_label(tool, now.project),
                          tool.output.text(), is_never_denied},
                         now, state);
  }
  if (tool.outcome == Outcome::passed && !state.calls.empty()) {
    if (const auto call = find_call(state, call_key(now.event, tool)); call != state.calls.end())
      state.calls.erase(call);
  }
  return {};
}

}  // namespace

bool breaker_watches(const Event& event) {
  return event.kind == EventKind::before_tool || event.follows_tools() ||
         event.kind == EventKind::stop;
}

Verdict judge_breaker(const Situation& now, BreakerState& state) {
  Verdict advice = settle_open_calls(now, state);
  if (now.event.kind == EventKind::stop) return {};
  if (now.event.kind == EventKind::before_tool) {
    if (Verdict denial = before_call(now, state); denial.action == Action::block) {
      denial.to_model = advice.to_model;
      return denial;
    }
  }
  if (now.event.kind == EventKind::after_tool)
    add(advice, after_call(now.event.tool, waits_a_while(now.script), now, state));
  for (const ToolCall& rejected : now.event.rejected_tools)
    add(advice, after_call(rejected, true, now, state));
  return advice;
}

}  // namespace belay
