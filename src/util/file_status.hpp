// File system queries that do not follow a final symbolic link.
#pragma once

#include <optional>

#include "util/clock.hpp"
#include "util/strings.hpp"

namespace belay {

/// `other` is a symbolic link, a socket, a FIFO or a device.
enum class FileType : std::uint8_t { regular, directory, other };

struct FileStatus {
  FileType type = FileType::other;
  Time modification_time = 0;
  /// 0 if the file system does not record it.
  Time birth_time = 0;
};

std::optional<FileStatus> get_file_status(const std::string& path);

struct DirectoryEntry {
  std::string name;
  FileType type = FileType::other;
};

/// Sorted by name. Empty if `directory` cannot be read.
std::vector<DirectoryEntry> read_directory(const std::string& directory);

/// The paths that a shell in `directory` would expand `pattern` to. They are relative if `pattern`
/// is.
Strings expand_glob(std::string_view pattern, const std::string& directory);

}  // namespace belay
