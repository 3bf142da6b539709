// With both the plugin and `belay init`, a host makes every hook call twice, at once and with the
// same payload. The first to arrive judges it. Neither side is assumed to run: Codex may trust
// only one.
#pragma once

#include <string_view>

namespace belay {

/// Until then, a hook that `belay init` wired need not look for a twin.
bool has_plugin_ever_called();

/// False if the call from the other side has come already. In doubt, true.
bool is_first_of_twins(std::string_view payload, bool from_plugin);

}  // namespace belay
