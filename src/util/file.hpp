#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "util/clock.hpp"
#include "util/result.hpp"

namespace belay {

/// An open regular file.
class File {
 public:
  /// Nothing if there is no such file.
  static Result<std::optional<File>> open_to_read(const std::string& path);
  /// Opens for update, creating the file and its folders, and takes an exclusive lock that ends
  /// with the object or the process. Gives up after `patience`.
  static Result<File> lock(const std::string& path, unsigned mode = 0600,
                           Time patience = 4 * k_second);

  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  [[nodiscard]] std::int64_t size() const { return size_; }

  /// Fills `buffer` from `offset`; returns the part that was read.
  std::string_view read_at(std::int64_t offset, char* buffer, std::size_t count) const;
  [[nodiscard]] std::string read_at(std::int64_t offset, std::size_t count) const;
  [[nodiscard]] Result<std::string> read_all(std::size_t max_bytes) const;

  /// Whole or not at all: if the disk fills up, the file keeps its size and its old bytes.
  Result<> write_at(std::int64_t offset, std::string_view text);
  Result<> append(std::string_view text) { return write_at(size_, text); }
  /// Replaces the content in place, padded with spaces to the old size. Truncating or renaming
  /// would make ext4 flush, which costs more than a whole hook.
  Result<> overwrite_padded(std::string text);

 private:
  friend class MappedFile;

  File(int descriptor, std::string path);

  int descriptor_;
  std::string path_;
  std::int64_t size_ = 0;
};

}  // namespace belay
