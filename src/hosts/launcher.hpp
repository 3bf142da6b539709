// How a host is started.
#pragma once

#include <optional>

#include "core/project.hpp"
#include "hosts/flags.hpp"
#include "util/process.hpp"

namespace belay {

/// The MCP server that every profile keeps.
constexpr std::string_view k_own_mcp_server = "belay";

/// The session that is wanted, in no host's terms. An empty member leaves the host's default.
struct SessionSpec {
  std::string program;
  Project project;
  std::string folder;
  std::string task;
  std::string model;
  std::string effort;
  /// Joins the system prompt.
  std::string briefing;
  std::optional<Strings> mcp_servers;
  bool repository_allowed = false;
  bool read_only = false;
  /// The name for a new worktree to run in.
  std::string new_worktree;
  /// A file outside the tree that the session has to read.
  std::string outside_file;
  /// The context size that the session should reach before the host compacts it.
  std::int64_t context_needed = 0;
  bool is_headless = false;
  /// The session that a headless run continues.
  std::string resumed_session;
  /// They beat what the members above ask for.
  Flags user_flags;
};

struct Launch {
  Process process;
  Strings warnings;
};

class Launcher {
 public:
  virtual ~Launcher() = default;

  [[nodiscard]] virtual FlagTable flag_table() const = 0;
  /// The host's other ways to say `--model` and `--effort` become those; the rest stay as they are.
  [[nodiscard]] virtual Flag normalised(const Flag& flag) const = 0;
  [[nodiscard]] virtual bool is_own_model(std::string_view model) const = 0;
  [[nodiscard]] virtual bool asks_for_worktree(const Flags& flags) const = 0;
  /// Whether `flags` choose a permission mode, which then overrides `SessionSpec::read_only`.
  [[nodiscard]] virtual bool sets_permissions(const Flags& flags) const = 0;
  /// How the host would start belay's MCP server; empty if it would not.
  [[nodiscard]] virtual Strings own_mcp_command(const Project& project) const = 0;

  /// The host's arguments, without the program, and its variables. May write files that they name.
  [[nodiscard]] virtual Result<Launch> prepare(const SessionSpec& spec) const = 0;
};

}  // namespace belay
