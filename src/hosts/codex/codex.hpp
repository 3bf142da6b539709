// Codex CLI, as observed at version 0.182.0.
#pragma once

#include "core/project.hpp"
#include "hosts/flags.hpp"
#include "hosts/host.hpp"
#include "util/environment.hpp"

namespace belay::codex {

const Protocol& protocol();
const Launcher& launcher();
const Headless& headless();
const Wiring& wiring();
const Summariser& summariser();
UsageReader usage_reader();
Inventory inventory(const Project& project);

/// The instructions that load at the top of the project, whether they exist or not.
Strings instruction_files(const Project& project);

bool chooses_sandbox(const Flags& flags);
/// `Wiring::check`, for a launch that may bypass the review of hooks.
Result<> check_wired(const Project& project, bool needs_trust);

inline std::string home_folder() {
  return folder_from_env("CODEX_HOME", ".codex");
}

inline std::string config_file() {
  return home_folder() + "/config.toml";
}

constexpr std::string_view k_limit_setting = "model_auto_compact_token_limit";
/// The launcher exports a limit that it passed on the command line, where no hook could see it.
constexpr const char* k_limit_variable = "BELAY_CODEX_COMPACTS_AT";

}  // namespace belay::codex
