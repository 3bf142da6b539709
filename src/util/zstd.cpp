#include "util/zstd.hpp"

#include <zstd.h>

#include <memory>

namespace belay {

bool is_zstd(const File& file) {
  const std::string magic = file.read_at(0, 4);
  const bool is_skippable_frame = magic.ends_with("\x2A\x4D\x18") && (magic[0] & 0xF0) == 0x50;
  return magic == "\x28\xB5\x2F\xFD" || is_skippable_frame;
}

bool decompress_zstd(const File& file, const std::function<bool(std::string_view)>& visit) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  if (!context) return false;
  std::string compressed(ZSTD_DStreamInSize(), '\0');
  std::string block(ZSTD_DStreamOutSize(), '\0');
  // 0 at the end of a frame. The decoder keeps a frame's last byte until all output is flushed.
  std::size_t status = 0;
  for (std::int64_t offset = 0; offset < file.size();) {
    const std::string_view chunk = file.read_at(offset, compressed.data(), compressed.size());
    if (chunk.empty()) return false;
    offset += std::ssize(chunk);
    for (ZSTD_inBuffer input{chunk.data(), chunk.size(), 0}; input.pos < input.size;) {
      ZSTD_outBuffer output{block.data(), block.size(), 0};
      status = ZSTD_decompressStream(context.get(), &output, &input);
      if (ZSTD_isError(status) != 0) return false;
      if (output.pos > 0 && visit({block.data(), output.pos})) return true;
    }
  }
  return status == 0;
}

}  // namespace belay
