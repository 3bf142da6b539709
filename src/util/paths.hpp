// POSIX paths as strings. Only `resolve_links` and `current_folder` ask the system.
#pragma once

#include <string>
#include <string_view>

namespace belay {

/// `path` seen from `base`, with `.`, `..` and doubled slashes worked out.
std::string path_from(std::string_view base, std::string_view path);
/// The same, with a leading `~` standing for HOME.
std::string user_path_from(std::string_view base, std::string_view path);

std::string parent_of(std::string_view path);
std::string_view name_of(std::string_view path);
/// In lower case and without its dot.
std::string extension_of(std::string_view path);

/// Whether `path` is `folder` or lies below it. Both must be normal and absolute.
bool is_within(std::string_view path, std::string_view folder);
/// Relative to `folder` where the path lies below it, otherwise unchanged.
std::string relative_to(std::string_view path, std::string_view folder);

/// Where an absolute path leads once every link is followed, dangling ones too. It need not exist.
std::string resolve_links(std::string_view path);

std::string current_folder();

}  // namespace belay
