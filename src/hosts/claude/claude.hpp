// Claude Code, as observed at version 2.1.361.
#pragma once

#include "core/event.hpp"
#include "core/project.hpp"
#include "hosts/host.hpp"
#include "util/json_view.hpp"
#include "util/strings.hpp"

namespace belay::claude {

const Protocol& protocol();
const Launcher& launcher();
const Headless& headless();
const Wiring& wiring();
const Summariser& summariser();
UsageReader usage_reader();
Inventory inventory(const Project& project);

/// The host's events that belay installs no hook for.
constexpr std::string_view k_unused_events =
    "ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged "
    "InstructionsLoaded MessageDisplay Notification PermissionDenied PostModelSwitch "
    "PreModelSwitch PreSkillShellCommand Setup TaskCompleted TaskCreated TeammateIdle "
    "UserPromptExpansion WorktreeCreate WorktreeRemove";

/// The `error` of a StopFailure payload or of a streamed reply.
ApiFailure classify_api_error(JsonView error);

std::string home_folder();
/// Holds folder trust and MCP servers.
std::string state_file();
/// The user's, the project's and the local settings: a later one wins.
Strings settings_files(const Project& project);

/// The instructions that load at the top of the project, whether they exist or not.
Strings instruction_files(const Project& project);
/// The host's own memory of the project.
std::string memory_folder(const Project& project);

/// The custom command that makes `/park` reach the prompt hook.
std::string park_command_file();
/// Whether this is that file as belay writes it. Any other text makes `/park` the user's own.
bool is_our_park_command(std::string_view text);

constexpr const char* k_window_variable = "CLAUDE_CODE_AUTO_COMPACT_WINDOW";
constexpr std::string_view k_window_setting = "autoCompactWindow";

/// The auto-compact window that the user has set, by variable or in settings; 0 if none.
std::int64_t configured_window(const Project& project);
/// A setting such as "800k" or 800000 as tokens; 0 for anything else.
std::int64_t window_in(JsonView value);
/// A window that keeps compaction above a brake step; 0 if the default one does.
std::int64_t window_above(std::int64_t step);
/// Either window may be 0, for unknown.
std::int64_t compaction_point(std::int64_t compact_window, std::int64_t model_window);

}  // namespace belay::claude
