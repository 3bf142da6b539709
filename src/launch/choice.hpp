// Which host the words ask for.
#pragma once

#include <functional>

#include "core/project.hpp"
#include "hosts/host.hpp"
#include "launch/command_line.hpp"

namespace belay {

/// `--host`, else `preferred` unless only another host is installed, else the first installed host
/// that `belay init` has set up, else the default one.
Result<const Host*> chosen_host(const CommandLine& line, std::string_view preferred,
                                const Project& project);

/// The host depends on the profile, the profile on the task, and the task on the host's flag table.
/// So this tries each table, and returns the reading that leads back to the same host.
/// `preferred_host` names the host that a reading asks for, apart from `--host`.
Result<CommandLine> consistent_reading(
    const Strings& words, const Project& project,
    const std::function<std::string(const CommandLine&)>& preferred_host);

/// The words as this host would read them.
Result<CommandLine> read_for(const Host& host, const Strings& words);

}  // namespace belay
