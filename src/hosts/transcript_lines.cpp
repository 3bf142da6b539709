#include "hosts/transcript_lines.hpp"

#include "util/line_scan.hpp"
#include "util/zstd.hpp"

namespace belay {

void scan_transcript_lines(const File& file, std::int64_t from, std::int64_t to,
                           const std::function<void(std::optional<std::string_view>)>& visit) {
  if (!is_zstd(file)) return scan_lines_forward(file, from, to, visit);
  if (from > 0) return;
  std::string line;
  const auto append = [&](std::string_view text) {
    if (line.size() <= k_max_line_bytes) line += text;
  };
  const auto end_line = [&] {
    visit(line.size() <= k_max_line_bytes ? std::optional<std::string_view>(line) : std::nullopt);
    line.clear();
  };
  const bool is_intact = decompress_zstd(file, [&](std::string_view block) {
    for (auto end = block.find('\n'); end != std::string_view::npos; end = block.find('\n')) {
      append(block.substr(0, end));
      end_line();
      block.remove_prefix(end + 1);
    }
    append(block);
    return false;
  });
  if (!is_intact) return visit(std::nullopt);
  if (!line.empty()) end_line();
}

std::string read_transcript_start(const File& file, std::size_t max_bytes) {
  if (!is_zstd(file)) return file.read_at(0, max_bytes);
  std::string start;
  decompress_zstd(file, [&](std::string_view block) {
    start += block.substr(0, max_bytes - start.size());
    return start.size() == max_bytes;
  });
  return start;
}

}  // namespace belay
