#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/fixes.hpp"
#include "core/handoff.hpp"
#include "core/loop.hpp"
#include "util/process.hpp"

namespace belay {

/// In rising order: of two verdicts, the later action wins.
enum class Action : std::uint8_t { none, allow, ask, block };

/// As the journal and a replay name it.
inline std::string_view decision_name(Action action) {
  constexpr std::array k_names = {"noted", "allowed", "asked", "blocked"};
  return k_names.at(static_cast<std::size_t>(action));
}

struct ParkIdea {
  std::string idea;
  std::string tag;
  std::string where;
};

struct RecordHandoff {
  Handoff handoff;
  /// If set, the note itself, which is first written to `handoff.note`.
  std::string text;
};

struct StartLoop {
  Loop loop;
};

struct TickItem {
  std::string plan;
  std::string text;
};

struct Reinforce {
  enum class Kind : std::uint8_t { use, success, failure };

  Strings slugs;
  Kind kind = Kind::use;
};

/// This session is now the last to have changed them.
struct ClaimFiles {
  Strings paths;
};

/// The term statistics of a prompt that the user let stand, as a line of the topic history.
struct KeepTerms {
  std::string line;
};

/// A change outside the session's own state. Guards describe it and the engine carries it out.
using Effect = std::variant<ParkIdea, RecordHandoff, StartLoop, TickItem, Reinforce, ClaimFiles,
                            KeepTerms, FixAttempt>;

/// A command that a guard needs run before it can judge.
struct Request {
  Process process;
  RunOptions options;
  /// If it is a check of the work, its shell line, so that its result joins the facts.
  std::string check;
  /// For a safety rule: it runs even when state cannot be saved.
  bool binding = false;
  /// Work of our own that may wait. It is done in place of `process`, which then only names it.
  std::function<Finished()> task;
};

struct RequestResult {
  Request request;
  Finished finished;
};

struct Verdict {
  /// A block refuses the prompt, denies the tool call, or sends the model back from a stop.
  Action action = Action::none;
  /// Goes with the action: to the user for a prompt, otherwise to the model.
  std::string reason;
  std::string to_model;
  std::string to_user;

  /// For `belay why`. A verdict that has one counts as an intervention.
  std::string why;
  std::string way_out;
  /// Why the guard could not judge, for `belay status`.
  std::string skipped;
  /// Something of ours is broken. The user is told once.
  std::string fault;

  /// A safety rule: it holds even when config or state is broken.
  bool binding = false;
  /// The rules that matched, for their hit counts.
  Strings rules;
  /// The guards after this one are not asked, as after a block.
  bool settles = false;
  std::vector<Effect> effects;
  /// If set, nothing else here counts: the guard is asked again once the command has run.
  std::optional<Request> request;
};

}  // namespace belay
