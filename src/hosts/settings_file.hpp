#pragma once

#include "hosts/inventory.hpp"
#include "util/json_edit.hpp"

namespace belay {

/// A host's JSON file under audit.
struct SettingsFile {
  /// Nothing if it is missing, or if it is not a JSON object, which is reported.
  static std::optional<SettingsFile> open(const std::string& path, Flaws& flaws);

  [[nodiscard]] Place place_of(JsonView value) const;

  std::string path;
  JsonEditor json;
};

}  // namespace belay
