// Asks the guards about one event, in order. It runs nothing and stores nothing, so a live hook and
// a replay share it.
#pragma once

#include "engine/call_log.hpp"
#include "guards/guard.hpp"

namespace belay {

struct Ruling {
  std::string_view guard;
  Verdict verdict;
  std::int64_t microseconds = 0;
  /// An effect failed, and the verdict now says so.
  bool failed = false;
};

/// What does not change during an event.
struct Setting {
  const HostProbe& host;
  const Project& project;
  const Config& config;
  const memory::Digest& memory;
  const Strings& paused;
};

class Panel {
 public:
  Panel(const Event& event, const Setting& setting, CallLog& log);

  /// Records the event's work in the session, and goes on until a guard has blocked or all have
  /// been asked. If one requests a command, returns that: `answer` it, and call this again.
  std::optional<Request> ask(Session& session, Loop* loop);
  void answer(Request request, Finished finished);

  [[nodiscard]] const shell::Script& script() const { return script_; }

  std::vector<Ruling> rulings;

 private:
  void learn(Session& session);
  static Verdict ask_one(const Guard& guard, const Situation& now, GuardState state);
  void note_consequences(Verdict& verdict, Session& session) const;
  [[nodiscard]] bool is_paused(std::string_view guard) const;
  bool is_active(const Guard& guard);

  const Event& event_;
  const Setting& setting_;
  CallLog& log_;
  shell::Script script_;
  Strings changed_;
  Directive directive_;
  std::span<const Guard> unasked_ = all_guards();
  std::vector<RequestResult> results_;
};

}  // namespace belay
