#pragma once

#include "hosts/settings_file.hpp"

namespace belay::claude {

/// Reports the permission rules that do nothing, and lists those that restrict a command.
void take_permissions(const SettingsFile& file, Inventory& inventory);

}  // namespace belay::claude
