// The facts about edits, commands and how they ended.
#pragma once

#include "core/config.hpp"
#include "core/event.hpp"
#include "core/facts.hpp"
#include "core/project.hpp"
#include "shell/script.hpp"

namespace belay {

struct Work {
  const Event& event;
  const Project& project;
  const Config& config;
  /// Empty unless the event is a shell call.
  const shell::Script& script;
};

/// Returns the files that the event's tool call changed, as far as its words tell.
Strings record_work(Facts& facts, const Work& work);

/// A check that belay ran itself, on the owner's behalf.
void record_own_check(Facts& facts, std::string_view command, const std::string& folder,
                      bool passed);

}  // namespace belay
