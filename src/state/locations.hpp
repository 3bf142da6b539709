// Where belay keeps things. BELAY_HOME moves the config, state and data folders into one.
#pragma once

#include <string>

#include "core/config.hpp"
#include "core/project.hpp"
#include "util/result.hpp"

namespace belay {

std::string config_folder();
std::string state_folder();
std::string data_folder();

std::string user_config_file();
std::string shared_config_file(const Project& project);
/// Empty outside git.
std::string private_config_file(const Project& project);

/// What belay keeps for one project, outside its tree.
std::string project_folder(const Project& project);
/// Handoff notes that belay saved itself.
std::string saved_notes_folder(const Project& project);

/// One inbox for all worktrees, so that removing one loses no idea.
Result<std::string> inbox_file(const Config& config, const Project& project);
/// Where the model writes handoff notes; empty if the config names no folder.
Result<std::string> notes_folder(const Config& config, const Project& project);

}  // namespace belay
