#include "state/notices.hpp"

#include "state/locations.hpp"
#include "util/files.hpp"

namespace belay {

std::optional<bool> is_first_time(std::string_view key) {
  const std::string state = state_folder();
  const std::string name = fingerprint(state + std::string(key));
  if (const auto marked = create_marker(state + "/notices/" + name)) return *marked;
  // The notice may be that the state folder cannot be written.
  if (const auto folder = private_temporary_folder("belay")) {
    if (const auto marked = create_marker(*folder + "/" + name)) return *marked;
  }
  return std::nullopt;
}

}  // namespace belay
