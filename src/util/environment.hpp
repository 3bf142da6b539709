#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

namespace belay {

/// The variable's value, empty when it is not set.
inline std::string_view env(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Sets a variable for this process and its children.
inline void set_env(const char* name, const std::string& value) {
  setenv(name, value.c_str(), 1);
}

/// The folder that a variable names, else `below_home` under HOME.
inline std::string folder_from_env(const char* name, std::string_view below_home) {
  if (!env(name).empty()) return std::string(env(name));
  return std::string(env("HOME")).append("/").append(below_home);
}

}  // namespace belay
