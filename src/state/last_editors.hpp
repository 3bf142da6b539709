// Which session last changed a file: one small record for each, so that asking costs one read.
#pragma once

#include <optional>
#include <string>

#include "util/clock.hpp"
#include "util/result.hpp"

namespace belay {

struct LastEdit {
  std::string session;
  Time time = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("session", session);
    visit("time", time);
  }
};

Result<> record_last_edit(const std::string& path, const LastEdit& edit);
std::optional<LastEdit> last_edit_of(const std::string& path);

}  // namespace belay
