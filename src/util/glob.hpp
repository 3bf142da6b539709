#pragma once

#include <string>
#include <string_view>

namespace belay {

/// Matches a relative path as .gitignore would: `*`, `?` and `[a-z]` stay within a folder and `**`
/// crosses them; a pattern with no slash matches at any depth, and one that matches a folder
/// matches all in it. `{a,b}` offers a choice.
bool glob_matches(std::string_view pattern, std::string_view path);

/// Matches `text` as a shell's `case` would: `*` also matches slashes and leading dots.
bool matches_wildcard(const std::string& pattern, const std::string& text);

}  // namespace belay
