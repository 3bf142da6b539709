#pragma once

#include <string>
#include <vector>

#include "core/config.hpp"

namespace belay {

struct ConfigFile {
  std::string path;
  std::string_view text;
  bool from_repository = false;
};

/// Where a key was set.
struct Origin {
  std::string key;
  std::size_t file = 0;
  std::size_t line = 0;
};

/// Lays config files over each other.
class ConfigLayers {
 public:
  /// A bad key is reported and left out; a file that is not TOML is left out whole.
  void add(const ConfigFile& file);
  /// Checks what only the merged values can show. Call it after the last file.
  void finish();

  /// "FILE:LINE" of the setting in force, or empty for a default.
  [[nodiscard]] std::string origin_of(std::string_view key) const;

  Config config;
  /// Each names its file and line.
  Strings errors;
  /// Things that the user should know of, which break nothing.
  Strings notices;

 private:
  friend class FileReader;

  void order_brake_steps();

  Strings paths_;
  std::vector<Origin> origins_;
};

}  // namespace belay
