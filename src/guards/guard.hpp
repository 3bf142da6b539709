// A guard maps a situation and its own state to a verdict. It may read files but changes nothing
// itself, and it never calls another guard: the engine settles who wins.
#pragma once

#include <span>

#include "core/config.hpp"
#include "core/event.hpp"
#include "core/project.hpp"
#include "core/session.hpp"
#include "core/verdict.hpp"
#include "guards/directive.hpp"
#include "memory/digest.hpp"
#include "shell/script.hpp"

namespace belay {

struct Situation {
  const Event& event;
  const Directive& directive;
  const Config& config;
  const Project& project;
  const HostProbe& host;
  const Facts& facts;
  const Purpose& purpose;
  /// What a shell call would run or has run.
  const shell::Script& script;
  /// The files that this tool call changed, as far as its words tell.
  const Strings& changed;
  const std::vector<RequestResult>& results;
  const memory::Digest& memory;
  /// Whether the evidence gate has a say in ending a loop.
  bool gate_is_on = false;
  /// False once this event has had all the commands that it may have.
  bool may_request = true;

  /// Null until the request has run: return it in the verdict, and be asked again.
  [[nodiscard]] const Finished* result_of(const Request& request) const {
    for (const auto& [asked, finished] : results) {
      if (asked.process.argv == request.process.argv &&
          asked.process.folder == request.process.folder)
        return &finished;
    }
    return nullptr;
  }
};

/// Each guard is handed its own part of this.
struct GuardState {
  Session& session;
  /// Null unless the session owns a loop.
  Loop* loop;
};

struct Guard {
  std::string_view name;
  Mode (*mode)(const Config&);
  bool (*watches)(const Event&);
  Verdict (*judge)(const Situation&, GuardState);
};

/// In the order in which they are asked. After one has blocked, the rest are not asked.
std::span<const Guard> all_guards();

}  // namespace belay
