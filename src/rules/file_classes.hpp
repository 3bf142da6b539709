// Tells files that a tool can regenerate from those that it cannot, where git has no copy of
// either.
#pragma once

#include <string>
#include <string_view>

namespace belay {

/// `node_modules`, `__pycache__`: only a tool creates a directory of this name.
bool is_tool_directory_name(std::string_view name);
/// Those, conventional output directories such as `dist`, and any with a `CACHEDIR.TAG` file.
bool is_build_directory(const std::string& path);
/// Whether only its name makes `path` a build directory, and source packages have that name too:
/// it is `build`, `target` or the like, and neither in `root` nor beside a package manifest.
bool may_be_source_directory(const std::string& path, const std::string& root);
/// `vendor`, `Pods`: a package manager installs into a directory of this name.
bool is_dependency_directory_name(std::string_view name);
/// An object file, an executable binary, a log.
bool is_build_file(const std::string& path);
/// Whether an ignored file or directory of this name usually holds credentials, settings or data.
bool is_local_data_name(std::string_view name);
/// Whether the resolved `path` is in one of the user's download or compiler caches.
bool is_in_user_cache(const std::string& path);

}  // namespace belay
