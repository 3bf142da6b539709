#pragma once

#include <string>

#include "hosts/host.hpp"

namespace belay {

/// A repository's first config. A private one names no inbox and no notes folder, so that belay
/// keeps both out of the tree. Only a private one names `host`, since teammates may have another.
std::string starter_config(const Host& host, bool is_private);

}  // namespace belay
