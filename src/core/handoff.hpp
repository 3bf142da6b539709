#pragma once

#include <string>

#include "util/clock.hpp"

namespace belay {

/// A handoff note that belay saw written, and what a fresh session needs to take it up.
struct Handoff {
  std::string note;
  std::string goal;
  std::string profile;
  std::string host;
  std::string worktree;
  std::string session;
  /// The loop that the session had, if any.
  std::string loop;
  Time written = 0;
  /// The session's size then.
  std::int64_t context = 0;
  /// Already offered after a `/clear`.
  bool offered = false;
  bool resumed = false;
  /// The session ran without the restrictions of `profile`, so its successor does too.
  bool profile_inferred = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("note", note);
    visit("goal", goal);
    visit("profile", profile);
    visit("host", host);
    visit("worktree", worktree);
    visit("session", session);
    visit("loop", loop);
    visit("written", written);
    visit("context", context);
    visit("offered", offered);
    visit("resumed", resumed);
    visit("profile_inferred", profile_inferred);
  }
};

}  // namespace belay
