// What happened in a session, from its transcript and with no model.
#pragma once

#include "core/project.hpp"
#include "hosts/host.hpp"
#include "util/strings.hpp"

namespace belay {

struct Outline {
  std::string goal;
  /// Relative to the project, oldest first.
  Strings files;
  /// Each a command that failed, and what then worked.
  Strings setbacks;
  std::string last_reply;
  /// The end of the conversation's prose, for a summariser.
  std::string conversation;

  /// Redacted, and free of anything that belay itself put into the session.
  [[nodiscard]] std::string text() const;
};

/// Of a very long transcript, the start and the end are read.
Outline outline_of(const std::string& transcript, const Host& host, const Project& project);

/// Redacted, without belay's own text, on one line.
std::string clean_excerpt(std::string_view text, std::size_t max_bytes);

}  // namespace belay
