// Failures that a session may be about to fix. See util/json_record.hpp for `fields`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "util/strings.hpp"

namespace belay {

/// Something that was changed while a command was failing.
struct FixStep {
  /// In rising order of how surely it is about the set-up and not the code.
  enum class Kind : std::uint8_t { code, other, setup };

  /// As the procedure will word it, without secrets.
  std::string text;
  Kind kind = Kind::code;
  /// The same error came again after it.
  bool was_in_vain = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("text", text);
    visit("kind", kind);
    visit("was_in_vain", was_in_vain);
  }
};

struct ErrorSign {
  /// Equal for one error wherever and whenever it occurs. It names the record of its fix.
  std::string slug;
  /// Empty if the error is of no known kind.
  std::string cause;
  /// The line that tells it, without secrets.
  std::string line;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("slug", slug);
    visit("cause", cause);
    visit("line", line);
  }
};

struct OpenFailure {
  ErrorSign error;
  /// Fingerprints: of the tool call, of the command, and of each part of how it was run.
  std::string call;
  std::string key;
  Strings manner;
  std::string folder;
  std::vector<FixStep> steps;
  /// Calls that changed something since.
  std::int64_t age = 0;
  /// The command has got past this error, and fails with another.
  bool is_overcome = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("error", error);
    visit("call", call);
    visit("key", key);
    visit("manner", manner);
    visit("folder", folder);
    visit("steps", steps);
    visit("age", age);
    visit("is_overcome", is_overcome);
  }
};

struct FixesState {
  std::vector<OpenFailure> open;
  /// A key for each error, agent and context.
  Strings shown;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("open", open);
    visit("shown", shown);
  }
};

/// Steps were taken against an error, and the command was run again.
struct FixAttempt {
  ErrorSign error;
  std::vector<FixStep> steps;
  /// The command that passed. Empty if the error stayed.
  std::string proof;
  /// The same in a hook and in the transcript, so that it counts once.
  std::string id;
  std::string session;
};

}  // namespace belay
