#pragma once

#include "core/config.hpp"
#include "core/event.hpp"
#include "core/session.hpp"

namespace belay {

enum class DirectiveKind : std::uint8_t { none, force, park, topic, handoff, loop };

/// What a prompt asks of belay by the word that it begins with.
struct Directive {
  DirectiveKind kind = DirectiveKind::none;
  /// The prompt after that word. It points into the event.
  std::string_view text;

  [[nodiscard]] bool is(DirectiveKind wanted) const { return kind == wanted; }
};

/// A blocked prompt that is sent again unchanged is forced.
Directive read_directive(const Event& event, const Config& config, const Facts& facts);

/// How a prompt is recognised later without being stored.
std::string prompt_fingerprint(const Event& event);

/// Whether this prompt is the task that `belay start` handed to the host.
bool is_launched_task(const Event& event);

}  // namespace belay
