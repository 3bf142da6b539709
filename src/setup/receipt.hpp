// What `belay init` has written, kept so that `belay uninstall` can undo exactly that.
#pragma once

#include <vector>

#include "hosts/wiring.hpp"

namespace belay {

struct WrittenFile {
  std::string host;
  std::string role;
  std::string path;
  /// The file without belay. It comes back if the file still has the fingerprint `written`.
  bool existed = false;
  std::string original;
  std::string written;
  Strings folders_made;
  std::string program;
  std::int64_t compaction_window = 0;

  [[nodiscard]] Content original_content() const { return existed ? Content(original) : Content(); }

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("host", host);
    visit("role", role);
    visit("path", path);
    visit("existed", existed);
    visit("original", original);
    visit("written", written);
    visit("folders_made", folders_made);
    visit("program", program);
    visit("compaction_window", compaction_window);
  }
};

struct Receipt {
  std::vector<WrittenFile> files;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("files", files);
  }
};

/// Empty if there is none or it is damaged: our entries can still be told by their commands.
Receipt load_receipt();
/// An empty receipt leaves no file.
Result<> save_receipt(const Receipt& receipt);

}  // namespace belay
