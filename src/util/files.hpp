// Whole files and folders, by path.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "util/clock.hpp"
#include "util/result.hpp"
#include "util/strings.hpp"

namespace belay {

constexpr std::size_t k_mebibyte = std::size_t{1024} * 1024;

struct FileInfo {
  bool is_folder = false;
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;
  unsigned mode = 0;

  [[nodiscard]] bool is_private() const { return (mode & 0077) == 0; }
  [[nodiscard]] Time modified() const { return modified_ns / 1'000'000; }
};

/// Follows links.
std::optional<FileInfo> file_info(const std::string& path);
/// A file's inode number and creation time, which a rename keeps and a new file at the same path
/// does not.
struct FileId {
  std::uint64_t inode = 0;
  std::int64_t created_ns = 0;
};

/// Follows links. Returns nothing if the file system records no creation time.
std::optional<FileId> get_file_id(const std::string& path);
bool exists(const std::string& path);
bool is_folder(const std::string& path);
/// Whether the file, links followed, may be replaced or created. A read-only mode holds for root
/// too.
bool is_writable(const std::string& path);

/// Whether the path is on NFS or SMB, where other machines may have it open too.
bool is_on_network(const std::string& path);

/// Nothing if there is no such file. An unreadable or oversized file is an error.
Result<std::optional<std::string>> read_file(const std::string& path,
                                             std::size_t max_bytes = k_mebibyte);
/// For files whose absence and unreadability mean the same.
std::string read_or_empty(const std::string& path, std::size_t max_bytes = k_mebibyte);

/// Writes aside, then renames. A link stays a link and an existing file keeps its mode and owner;
/// a new one gets `mode`, less the umask.
Result<> write_atomically(const std::string& path, std::string_view text, unsigned mode = 0600);

/// Creates an empty private file. False if it was already there: of many racers, one gets true.
Result<bool> create_marker(const std::string& path);

/// Creates missing folders, open to whoever may read a file of `file_mode`.
Result<> make_folders(const std::string& path, unsigned file_mode = 0600);
/// Removes a file or an empty folder. A missing one is no error.
Result<> remove_path(const std::string& path);
/// Removes a folder and all in it. Links are not followed.
void remove_tree(const std::string& path);
Result<> make_link(const std::string& link, const std::string& target);

/// Full paths of a folder's entries, sorted; none if it cannot be read.
Strings list_folder(const std::string& folder);

/// A folder under the temporary one that only this user can enter, if it can be had.
std::optional<std::string> private_temporary_folder(std::string_view name);

}  // namespace belay
