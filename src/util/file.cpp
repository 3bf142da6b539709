#include "util/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "util/clock.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

// O_NONBLOCK keeps a named pipe in a file's place from hanging the open.
constexpr int k_open_flags = O_CLOEXEC | O_NONBLOCK;

bool write_fully(int descriptor, std::int64_t offset, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = pwrite(descriptor, text.data(), text.size(), offset);
    if (written <= 0) return false;
    text.remove_prefix(written);
    offset += written;
  }
  return true;
}

}  // namespace

File::File(int descriptor, std::string path) : descriptor_(descriptor), path_(std::move(path)) {}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      path_(std::move(other.path_)),
      size_(other.size_) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

Result<std::optional<File>> File::open_to_read(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | k_open_flags);
  if (descriptor < 0) {
    if (errno == ENOENT || errno == ENOTDIR) return std::optional<File>();
    return fail("cannot read {}: {}", path, std::strerror(errno));
  }
  File file(descriptor, path);
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISCHR(status.st_mode))) {
    return fail("cannot read {}: it is not a regular file", path);
  }
  file.size_ = status.st_size;
  return std::optional<File>(std::move(file));
}

Result<File> File::lock(const std::string& path, unsigned mode, Time patience) {
  const Stopwatch waited;
  for (bool first = true; first || waited.milliseconds() < patience; first = false) {
    const auto open_it = [&] { return open(path.c_str(), O_RDWR | O_CREAT | k_open_flags, mode); };
    int descriptor = open_it();
    if (descriptor < 0 && errno == ENOENT) {
      if (auto made = make_folders(parent_of(path), mode); !made) return pass_on(made);
      descriptor = open_it();
    }
    if (descriptor < 0) return fail("cannot write {}: {}", path, std::strerror(errno));
    File file(descriptor, path);
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) return fail("cannot lock {}: {}", path, std::strerror(errno));
      if (patience > 0) sleep_for(waited.milliseconds() < 4 * k_second ? 1 : 50);
      continue;
    }
    struct stat status{};
    // The previous holder may have replaced or removed the file that we locked.
    if (fstat(descriptor, &status) != 0 || status.st_nlink == 0) continue;
    file.size_ = status.st_size;
    return file;
  }
  return fail("cannot lock {}: another process holds it", path);
}

std::string_view File::read_at(std::int64_t offset, char* buffer, std::size_t count) const {
  std::size_t filled = 0;
  while (filled < count) {
    const ssize_t got =
        pread(descriptor_, buffer + filled, count - filled, offset + static_cast<off_t>(filled));
    if (got <= 0) break;
    filled += got;
  }
  return {buffer, filled};
}

std::string File::read_at(std::int64_t offset, std::size_t count) const {
  std::string text(count, '\0');
  text.resize(read_at(offset, text.data(), count).size());
  return text;
}

Result<std::string> File::read_all(std::size_t max_bytes) const {
  const auto size = static_cast<std::size_t>(size_);
  if (size > max_bytes) {
    return fail("{} is larger than the limit of {} MiB", path_, max_bytes / k_mebibyte);
  }
  return read_at(0, size);
}

Result<> File::write_at(std::int64_t offset, std::string_view text) {
  // The part past the end goes first: only it can run out of space.
  const auto inside = std::min(text.size(), static_cast<std::size_t>(size_ - offset));
  if (write_fully(descriptor_, size_, text.substr(inside)) &&
      write_fully(descriptor_, offset, text.substr(0, inside))) {
    size_ += static_cast<std::int64_t>(text.size() - inside);
    return {};
  }
  auto failure = fail("cannot write {}: {}", path_, std::strerror(errno));
  std::ignore = ftruncate(descriptor_, size_);
  return failure;
}

Result<> File::overwrite_padded(std::string text) {
  // Growing by spaces first keeps the file whole if the process dies between the two writes.
  constexpr std::size_t k_spare = 256;
  if (const auto size = static_cast<std::size_t>(size_); text.size() > size && size > 0) {
    if (auto grown = append(std::string(text.size() - size + k_spare, ' ')); !grown) return grown;
  }
  text.resize(size_ > 0 ? static_cast<std::size_t>(size_) : text.size() + k_spare, ' ');
  return write_at(0, text);
}

}  // namespace belay
