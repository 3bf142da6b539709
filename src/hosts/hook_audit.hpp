// Checks the hook table that both hosts share, and lists its commands.
#pragma once

#include "hosts/hook_matcher.hpp"
#include "hosts/settings_file.hpp"

namespace belay {

struct HookDialect {
  std::string_view title;
  Views events;
  MatcherDialect matchers;
  /// Reports what is wrong with a handler that has a type, and adds its command.
  void (*take_handler)(const SettingsFile& file, std::string_view event, JsonView handler,
                       Inventory& inventory);
};

/// Whether a hook of this event is asked before an action.
bool is_gate_event(std::string_view event);

/// Reports an event that the host does not have.
void check_event(const HookDialect& dialect, std::string_view event, const Place& place,
                 Flaws& flaws);

void take_hooks(const HookDialect& dialect, const SettingsFile& file, Inventory& inventory);

}  // namespace belay
