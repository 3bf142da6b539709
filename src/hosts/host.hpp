// A coding agent that belay works inside. Only this folder knows a host's JSON, files and flags.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "util/result.hpp"

namespace belay {

class Headless;
class JsonObject;
class Launcher;
class Protocol;
class Summariser;
class Wiring;
struct Inventory;
struct Project;
struct UsageReader;

struct Host {
  /// As in `--host`; also the name of its executable.
  std::string_view name;
  std::string_view title;
  std::string_view tested_version;
  /// Names its executable where that is not the one on PATH.
  const char* program_variable;
  /// Holds the session's id in the agent's shell.
  const char* session_variable;

  const Protocol& (*protocol)();
  const Launcher& (*launcher)();
  const Headless& (*headless)();
  const Wiring& (*wiring)();
  const Summariser& (*summariser)();
  UsageReader (*usage_reader)();
  Inventory (*inventory)(const Project&);

  [[nodiscard]] std::string program() const;
  [[nodiscard]] bool is_installed() const;
};

std::span<const Host> all_hosts();
Result<const Host*> find_host(std::string_view name);

/// For a hook command that does not name its host.
const Host& host_that_sent(const JsonObject& payload);

/// The session whose agent runs this command; empty in a person's own shell.
std::string_view session_of_this_shell();

/// The first host that is installed, else the first.
const Host& default_host();

}  // namespace belay
