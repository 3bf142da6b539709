#pragma once

#include <string>
#include <string_view>

#include "core/project.hpp"
#include "core/session.hpp"
#include "state/stored_record.hpp"

namespace belay {

using LockedSession = LockedRecord<Session>;

/// A session's subagents share its file, so one lock makes all their counts exact.
std::string session_file(std::string_view session);

struct StoredSession {
  std::string id;
  Time active_at = 0;
  Session state;
};

/// Those of all projects that were active within `age`, the latest first.
std::vector<StoredSession> recent_sessions(Time age);

/// Those of them that belong to the project and have not ended. A crash leaves no mark.
std::vector<StoredSession> live_sessions(const Project& project, Time age);

/// Removes old sessions, notices and launch files. Does its work at most once a day.
void prune_state();

}  // namespace belay
