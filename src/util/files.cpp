#include "util/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/mount.h>
#else
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "util/environment.hpp"
#include "util/file.hpp"
#include "util/paths.hpp"
#include "util/terminal.hpp"

namespace belay {

std::optional<FileInfo> file_info(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
#ifdef __APPLE__
  const timespec modified = status.st_mtimespec;
#else
  const timespec modified = status.st_mtim;
#endif
  return FileInfo{.is_folder = S_ISDIR(status.st_mode),
                  .size = status.st_size,
                  .modified_ns = modified.tv_sec * 1'000'000'000 + modified.tv_nsec,
                  .mode = status.st_mode & 0777U};
}

std::optional<FileId> get_file_id(const std::string& path) {
#ifdef __APPLE__
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  const FileId id{status.st_ino,
                  status.st_birthtimespec.tv_sec * 1'000'000'000 + status.st_birthtimespec.tv_nsec};
#else
  struct statx status{};
  if (statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_BTIME, &status) != 0 ||
      (status.stx_mask & STATX_BTIME) == 0) {
    return std::nullopt;
  }
  const FileId id{status.stx_ino,
                  status.stx_btime.tv_sec * 1'000'000'000 + status.stx_btime.tv_nsec};
#endif
  return id.created_ns > 0 ? std::optional(id) : std::nullopt;
}

bool exists(const std::string& path) {
  return file_info(path).has_value();
}

bool is_folder(const std::string& path) {
  const auto info = file_info(path);
  return info && info->is_folder;
}

bool is_writable(const std::string& path) {
  const auto allows_writing = [](const std::string& place) {
    struct stat status{};
    return stat(place.c_str(), &status) == 0 && (status.st_mode & 0222) != 0 &&
           access(place.c_str(), W_OK) == 0;
  };
  const std::string target = resolve_links(path_from(current_folder(), path));
  std::string folder = parent_of(target);
  while (!exists(folder) && folder != "/") folder = parent_of(folder);
  return allows_writing(folder) && (!exists(target) || allows_writing(target));
}

Result<std::optional<std::string>> read_file(const std::string& path, std::size_t max_bytes) {
  const auto file = File::open_to_read(path);
  if (!file) return pass_on(file);
  if (!*file) return std::optional<std::string>();
  auto text = (*file)->read_all(max_bytes);
  if (!text) return pass_on(text);
  return std::optional(std::move(*text));
}

std::string read_or_empty(const std::string& path, std::size_t max_bytes) {
  auto text = read_file(path, max_bytes);
  return text && *text ? std::move(**text) : std::string();
}

Result<> write_atomically(const std::string& path, std::string_view text, unsigned mode) {
  const std::string target = resolve_links(path_from(current_folder(), path));
  if (auto made = make_folders(parent_of(target), mode); !made) return made;
  struct stat old{};
  const bool replaces = stat(target.c_str(), &old) == 0;

  const std::string aside = fmt::format("{}.{}.{}.tmp", target, getpid(), now());
  const int descriptor =
      open(aside.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : mode);
  if (descriptor < 0) return fail("cannot write {}: {}", path, std::strerror(errno));
  if (replaces) std::ignore = fchown(descriptor, old.st_uid, old.st_gid);
  const bool done = (!replaces || fchmod(descriptor, old.st_mode & 07777) == 0) &&
                    write_to(descriptor, text) && (!replaces || fsync(descriptor) == 0) &&
                    rename(aside.c_str(), target.c_str()) == 0;
  const int cause = errno;
  close(descriptor);
  if (done) return {};
  unlink(aside.c_str());
  return fail("cannot write {}: {}", path, std::strerror(cause));
}

bool is_on_network(const std::string& path) {
  struct statfs system{};
  if (statfs(path.c_str(), &system) != 0) return false;
#ifdef __APPLE__
  return (system.f_flags & MNT_LOCAL) == 0;
#else
  const auto type = static_cast<std::uint32_t>(system.f_type);
  return type == NFS_SUPER_MAGIC || type == CIFS_SUPER_MAGIC || type == SMB2_SUPER_MAGIC;
#endif
}

Result<bool> create_marker(const std::string& path) {
  if (exists(path)) return false;
  if (auto made = make_folders(parent_of(path)); !made) return pass_on(made);
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0) {
    if (errno == EEXIST) return false;
    return fail("cannot write {}: {}", path, std::strerror(errno));
  }
  close(descriptor);
  return true;
}

Result<> make_folders(const std::string& path, unsigned file_mode) {
  const auto make = [&] {
    const auto mode = static_cast<mode_t>(file_mode | (file_mode & 0444) >> 2);
    return mkdir(path.c_str(), mode) == 0 || errno == EEXIST;
  };
  if (make()) return {};
  if (errno == ENOENT && parent_of(path) != path) {
    if (auto made = make_folders(parent_of(path), file_mode); !made) return made;
    if (make()) return {};
  }
  return fail("cannot create the folder {}: {}", path, std::strerror(errno));
}

Result<> remove_path(const std::string& path) {
  if (std::remove(path.c_str()) == 0 || errno == ENOENT) return {};
  return fail("cannot remove {}: {}", path, std::strerror(errno));
}

void remove_tree(const std::string& path) {
  const auto remove = [](const char* entry, const struct stat*, int, FTW*) {
    return std::remove(entry);
  };
  nftw(path.c_str(), remove, 16, FTW_DEPTH | FTW_PHYS);
}

Result<> make_link(const std::string& link, const std::string& target) {
  if (symlink(target.c_str(), link.c_str()) == 0) return {};
  return fail("cannot create the link {}: {}", link, std::strerror(errno));
}

Strings list_folder(const std::string& folder) {
  Strings paths;
  DIR* listing = opendir(folder.c_str());
  if (listing == nullptr) return paths;
  while (const dirent* entry = readdir(listing)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") paths.push_back(folder + "/" + entry->d_name);
  }
  closedir(listing);
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::optional<std::string> private_temporary_folder(std::string_view name) {
  const std::string_view base = env("TMPDIR").empty() ? "/tmp" : env("TMPDIR");
  std::string path = fmt::format("{}/{}-{}", base, name, geteuid());
  mkdir(path.c_str(), 0700);
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
    return std::nullopt;
  }
  return path;
}

}  // namespace belay
