// Model names that hold on every host.
#pragma once

#include <string>

#include "hosts/host.hpp"

namespace belay {

/// The model of `host` for the tier "strongest", "middle" or "small". Any other name is returned.
std::string resolve_model(const Host& host, std::string_view name);

}  // namespace belay
