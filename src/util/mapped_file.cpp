#include "util/mapped_file.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <cstring>

namespace belay {

Result<MappedFile> MappedFile::open(const std::string& path) {
  auto file = File::open_to_read(path);
  if (!file) return pass_on(file);
  MappedFile mapped;
  if (!*file || (*file)->size() == 0) return mapped;
  const auto size = static_cast<std::size_t>((*file)->size());
  const void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, (*file)->descriptor_, 0);
  if (start == MAP_FAILED) return fail("cannot read {}: {}", path, std::strerror(errno));
  mapped.bytes_ = {static_cast<const char*>(start), size};
  mapped.file_.emplace(std::move(**file));
  return mapped;
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

}  // namespace belay
