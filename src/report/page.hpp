#pragma once

#include "report/report.hpp"

namespace belay {

/// One HTML page that loads nothing and runs no script, in light and dark.
std::string report_page(const Report& report);

}  // namespace belay
