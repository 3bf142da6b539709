// Runs a past session through the real guards. No command is run and nothing is stored.
#pragma once

#include "core/config.hpp"
#include "core/verdict.hpp"
#include "hosts/transcript_files.hpp"

namespace belay {

/// They would judge today's files and memory, which are not the session's.
constexpr std::string_view k_guards_not_replayed = "lint recall fixes recap overlap inbox loop";

struct Intervention {
  std::int64_t line = 0;
  Time time = 0;
  std::string event;
  std::string guard;
  Action action = Action::none;
  std::string why;
  /// It needed a command's answer, such as whether there was work to lose, and assumed the worst.
  bool is_conditional = false;
};

struct Replayed {
  std::vector<Intervention> interventions;
  std::int64_t events = 0;
  std::int64_t skipped_lines = 0;
};

/// With no `profile`, the session takes its purpose from its first clear prompt.
Result<Replayed> replay(const TranscriptFile& file, const Config& config,
                        const std::string& profile);

}  // namespace belay
