#include "util/file_status.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>

namespace belay {
namespace {

FileType to_file_type(unsigned mode) {
  if (S_ISREG(mode)) return FileType::regular;
  return S_ISDIR(mode) ? FileType::directory : FileType::other;
}

template <typename Timestamp>
Time to_time(const Timestamp& timestamp) {
  return timestamp.tv_sec * k_second + timestamp.tv_nsec / 1'000'000;
}

}  // namespace

std::optional<FileStatus> get_file_status(const std::string& path) {
#ifdef STATX_BTIME
  struct statx extended{};
  if (statx(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS | STATX_BTIME,
            &extended) == 0) {
    return FileStatus{to_file_type(extended.stx_mode), to_time(extended.stx_mtime),
                      (extended.stx_mask & STATX_BTIME) != 0 ? to_time(extended.stx_btime) : 0};
  }
#endif
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) return std::nullopt;
#ifdef __APPLE__
  return FileStatus{to_file_type(status.st_mode), to_time(status.st_mtimespec),
                    to_time(status.st_birthtimespec)};
#else
  return FileStatus{to_file_type(status.st_mode), to_time(status.st_mtim)};
#endif
}

std::vector<DirectoryEntry> read_directory(const std::string& directory) {
  std::vector<DirectoryEntry> entries;
  DIR* stream = opendir(directory.c_str());
  if (stream == nullptr) return entries;
  while (const dirent* entry = readdir(stream)) {
    const std::string name = entry->d_name;
    if (name == "." || name == "..") continue;
    entries.push_back(
        {name, entry->d_type == DT_UNKNOWN
                   ? get_file_status(directory + "/" + name).value_or(FileStatus()).type
                   : to_file_type(DTTOIF(entry->d_type))});
  }
  closedir(stream);
  std::ranges::sort(entries, {}, &DirectoryEntry::name);
  return entries;
}

// glob(3) is not used: it calls getpwnam, which a static glibc binary cannot link cleanly.
Strings expand_glob(std::string_view pattern, const std::string& directory) {
  constexpr std::size_t k_max_directories = 20'000;
  const std::string base = pattern.starts_with('/') ? "" : directory + "/";
  Strings matches = {pattern.starts_with('/') ? "/" : ""};
  for (const std::string_view view : split(pattern, "/")) {
    const std::string component(view);
    const std::string separator = view.end() == pattern.end() ? "" : "/";
    if (matches.size() > k_max_directories) matches.resize(k_max_directories);
    Strings next;
    for (const std::string& prefix : matches) {
      if (component.find_first_of("*?[") == std::string::npos) {
        next.push_back(prefix + component + separator);
        continue;
      }
      for (const DirectoryEntry& entry : read_directory(base + prefix)) {
        if (fnmatch(component.c_str(), entry.name.c_str(), FNM_PERIOD) == 0)
          next.push_back(prefix + entry.name + separator);
      }
    }
    std::erase_if(next, [&](const std::string& path) { return !get_file_status(base + path); });
    matches = std::move(next);
  }
  return matches;
}

}  // namespace belay
