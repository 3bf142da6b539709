#pragma once

#include <string>
#include <string_view>

#include "util/file.hpp"

namespace belay {

/// A whole file, of which only the pages that are read cost anything. Whoever changes it must
/// replace it, never shorten it.
class MappedFile {
 public:
  /// A missing file is empty.
  static Result<MappedFile> open(const std::string& path);

  MappedFile() = default;
  MappedFile(MappedFile&& other) noexcept
      : file_(std::move(other.file_)), bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile& operator=(MappedFile&&) = delete;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// Copies a part of `bytes()` without touching it. For a few scattered bytes, a system call is
  /// several times quicker than a page fault.
  [[nodiscard]] std::string copy(std::string_view part) const {
    return file_ ? file_->read_at(part.data() - bytes_.data(), part.size()) : "";
  }

 private:
  std::optional<File> file_;
  std::string_view bytes_;
};

}  // namespace belay
