#include "hosts/transcript_files.hpp"

#include <set>

#include "hosts/protocol.hpp"
#include "hosts/transcript_lines.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// While a host compresses a transcript, both files exist. Only the plain one counts.
bool has_transcript_name(const std::string& path) {
  if (!path.ends_with(k_zstd_suffix)) return path.ends_with(".jsonl");
  const std::string plain = path.substr(0, path.size() - k_zstd_suffix.size());
  return plain.ends_with(".jsonl") && !exists(plain);
}

class Finder {
 public:
  void add(const std::string& path, bool is_named) {
    const auto info = file_info(path);
    if (!info || !(info->is_folder || is_named || has_transcript_name(path))) return;
    if (!seen_.insert(resolve_links(path)).second) return;
    if (info->is_folder) {
      for (const std::string& entry : list_folder(path)) add(entry, false);
    } else if (info->size > 0) {
      files.push_back({path, &writer_of(path), info->size});
    }
  }

  std::vector<TranscriptFile> files;

 private:
  static const Host& writer_of(const std::string& path) {
    constexpr std::size_t k_start_bytes = 512;
    const auto file = File::open_to_read(path);
    const std::string start = file && *file ? read_transcript_start(**file, k_start_bytes) : "";
    for (const Host& host : all_hosts()) {
      if (host.protocol().wrote_transcript(name_of(path), start)) return host;
    }
    return all_hosts().front();
  }

  std::set<std::string> seen_;
};

}  // namespace

Result<std::vector<TranscriptFile>> find_transcripts(const Strings& paths) {
  Finder finder;
  for (const std::string& path : paths) {
    if (!exists(path)) return fail("there is no file or folder {}", path);
    finder.add(path_from(current_folder(), path), true);
  }
  for (const Host& host : paths.empty() ? all_hosts() : std::span<const Host>()) {
    for (const std::string& folder : host.protocol().transcript_folders())
      finder.add(folder, false);
  }
  return std::move(finder.files);
}

}  // namespace belay
