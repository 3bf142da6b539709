#pragma once

#include "util/strings.hpp"

namespace belay::audit {

/// The project's tree, walked only when a path is not where it is said to be.
class ProjectFiles {
 public:
  explicit ProjectFiles(std::string root);

  /// Whether a fresh clone would lack this path: a build or an install makes it, or git ignores it.
  [[nodiscard]] bool is_generated(std::string_view relative) const;
  /// Whether some folder holds this path. True for a tree too large to tell.
  bool has_anywhere(std::string_view relative);

 private:
  void walk(const std::string& folder);

  std::string root_;
  Strings ignored_;
  std::optional<Strings> paths_;
};

}  // namespace belay::audit
