// belay's entries in the hook table that both hosts share:
//
//   {"hooks": {EVENT: [{"matcher": ..., "hooks": [{"type", "command", "timeout"}]}]}}
//
// Codex ties trust to an entry's text and to its two indexes. So ours go last, are updated where
// they stand, and are known by their command alone.
#pragma once

#include "hosts/wiring.hpp"
#include "util/json_edit.hpp"

namespace belay {

struct HookSet {
  std::string_view host;
  std::string_view title;
  /// Separated by spaces.
  std::string_view events;
  int session_end_seconds;
  int interrupt_seconds;
};

struct HookEntry {
  std::string event;
  std::size_t group = 0;
  /// Nothing for a handler that stands where its group should.
  std::optional<std::size_t> handler;
  std::string program;
  /// What the host would start.
  Strings argv;
  bool sees_every_call = false;
  bool from_plugin = false;
};

/// Parses a file that holds a hook table, and checks that table's shape.
Result<JsonEditor> open_hook_file(const Content& content);

std::vector<HookEntry> find_our_hooks(const JsonEditor& file, const Installation& installation);

/// Whether a command's program is belay, and its first word `verb`.
bool runs_belay(JsonView handler, std::string_view verb, const Installation& installation);

/// Leaves exactly one current entry for each event. Returns whether another hook's index changed.
bool add_hooks(JsonEditor& file, const HookSet& set, const Installation& wanted);
/// Returns whether another hook's index changed.
bool remove_hooks(JsonEditor& file, const Installation& installed, const Content& original);

/// The edited text, or no file if belay created it and nothing is left in it.
Content content_after_removal(const JsonEditor& file, const Content& original);

/// Whether `belay init` has left any hook in the host's files.
bool has_own_hooks(const Wiring& wiring);

/// Whether the host has belay's hooks, from `belay init` or from the plugin, working or not.
bool is_set_up(const Wiring& wiring, const Project& project);

/// What the plugin has a host run.
std::vector<HookEntry> plugin_hooks(const Views& events);

/// Our entries in the host's file or else the plugin's, if there is one for every event and their
/// program is still there.
Result<std::vector<HookEntry>> working_hooks(const std::string& path, const HookSet& set,
                                             bool has_plugin);

}  // namespace belay
