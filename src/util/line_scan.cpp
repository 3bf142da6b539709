#include "util/line_scan.hpp"

#include <array>
#include <cstring>

namespace belay {
namespace {

constexpr std::int64_t k_chunk_bytes = std::int64_t{16} * 1024;

std::size_t last_newline(std::string_view text) {
#ifdef __GLIBC__
  const void* found = memrchr(text.data(), '\n', text.size());
  return found != nullptr ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
#else
  return text.rfind('\n');
#endif
}

}  // namespace

bool scan_lines_backward(const File& file, const LineVisitor& visit, std::int64_t floor) {
  std::array<char, k_chunk_bytes> buffer;
  std::int64_t line_end = file.size();
  for (std::int64_t chunk_end = file.size(); chunk_end > 0;) {
    const std::int64_t chunk_start = std::max<std::int64_t>(0, chunk_end - k_chunk_bytes);
    const std::string_view chunk =
        file.read_at(chunk_start, buffer.data(), chunk_end - chunk_start);
    if (static_cast<std::int64_t>(chunk.size()) < chunk_end - chunk_start) return false;
    for (std::string_view unseen = chunk;;) {
      const std::size_t newline = last_newline(unseen);
      if (newline == std::string_view::npos && chunk_start > 0) break;
      const std::size_t in_chunk = newline + 1;  // npos wraps to 0: the file's first line
      const std::int64_t line_start = chunk_start + static_cast<std::int64_t>(in_chunk);
      const auto length = static_cast<std::size_t>(line_end - line_start);
      if (length > 0 && length <= k_max_line_bytes &&
          (line_end <= chunk_end ? visit(chunk.substr(in_chunk, length))
                                 : visit(file.read_at(line_start, length)))) {
        return true;
      }
      if (line_start <= std::max<std::int64_t>(floor, 0)) return false;
      line_end = line_start - 1;
      unseen = unseen.substr(0, newline);
    }
    chunk_end = chunk_start;
  }
  return false;
}

void scan_lines_forward(const File& file, std::int64_t from, std::int64_t to,
                        const std::function<void(std::optional<std::string_view>)>& visit) {
  // Starting one byte early shows whether `from` is the start of a line.
  bool is_partial = from > 0;
  std::int64_t start = from - (is_partial ? 1 : 0);
  std::string buffer(std::min(4 * k_chunk_bytes, file.size() + 1), '\0');
  while (start < std::min(to, file.size())) {
    std::string_view unread = file.read_at(start, buffer.data(), buffer.size());
    const bool is_end = unread.size() < buffer.size();
    const std::int64_t chunk_start = start;
    for (std::size_t end = 0; start < to && !unread.empty() &&
                              ((end = unread.find('\n')) != std::string_view::npos || is_end);) {
      const std::string_view line = unread.substr(0, end);
      if (!std::exchange(is_partial, false)) visit(line);
      unread.remove_prefix(std::min(line.size() + 1, unread.size()));
      start += static_cast<std::int64_t>(line.size()) + 1;
    }
    if (is_end) return;
    if (start > chunk_start) continue;
    if (buffer.size() <= k_max_line_bytes) {
      buffer.resize(std::min(4 * buffer.size(), k_max_line_bytes + 1));
    } else {
      if (!std::exchange(is_partial, true)) visit(std::nullopt);
      start += static_cast<std::int64_t>(buffer.size());
    }
  }
}

std::string first_line(const File& file) {
  for (std::size_t count = k_chunk_bytes; count <= k_max_line_bytes; count *= 4) {
    std::string start = file.read_at(0, count);
    const std::size_t newline = start.find('\n');
    if (newline != std::string::npos) start.resize(newline);
    if (start.size() < count) return start;
  }
  return {};
}

}  // namespace belay
