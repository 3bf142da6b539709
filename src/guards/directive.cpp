#include "guards/directive.hpp"

#include <array>

#include "util/environment.hpp"

namespace belay {

Directive read_directive(const Event& event, const Config& config, const Facts& facts) {
  if (!event.is_user_prompt()) return {};
  const std::string_view prompt = trim(event.prompt);
  if (event.prompt_kind == PromptKind::park_command) return {DirectiveKind::park, prompt};
  if (!facts.blocked_prompts.empty() && is_in(prompt_fingerprint(event), facts.blocked_prompts)) {
    return {DirectiveKind::force, prompt};
  }
  const std::array<Directive, 5> prefixes = {{{DirectiveKind::force, config.topic.force_prefix},
                                              {DirectiveKind::park, config.topic.park_prefix},
                                              {DirectiveKind::topic, "topic:"},
                                              {DirectiveKind::handoff, "handoff:"},
                                              {DirectiveKind::loop, "loop:"}}};
  for (const auto& [kind, prefix] : prefixes) {
    if (const auto text = after_prefix(prompt, prefix)) return {kind, *text};
    // A Chinese keyboard types the full-width colon.
    if (const auto text = after_prefix(prompt, replace_all(prefix, ":", "：")))
      return {kind, *text};
  }
  return {DirectiveKind::none, prompt};
}

std::string prompt_fingerprint(const Event& event) {
  return fingerprint(trim(event.prompt));
}

bool is_launched_task(const Event& event) {
  const std::string_view task = env("BELAY_TASK");
  return event.kind == EventKind::prompt && !task.empty() && task == prompt_fingerprint(event);
}

}  // namespace belay
