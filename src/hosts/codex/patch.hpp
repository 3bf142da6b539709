#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace belay::codex {

/// What the file at `path` held before a patch. Nothing if the patch does not fit `text_now`.
std::optional<std::string> undo_patch(std::string_view patch, std::string_view folder,
                                      const std::string& path, std::string_view text_now);

}  // namespace belay::codex
