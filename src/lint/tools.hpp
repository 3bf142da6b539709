// The checkers that belay knows.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace belay::lint {

/// What one run reads, which decides how the findings from before an edit are had.
enum class Reach : std::uint8_t {
  /// A text on standard input, so the former text can be checked afterwards.
  text,
  /// One file on disk. It has to be checked before the edit.
  file,
  /// A whole package on disk, likewise.
  package,
};

enum class Kind : std::uint8_t { plain, syntax, eslint, mypy, tsc, cargo, compiler, custom };

/// Lists are separated by spaces. `{file}` is the edited file and `{cache}` a folder of our own.
struct Tool {
  std::string_view name;
  std::string_view extensions;
  Reach reach = Reach::text;
  Kind kind = Kind::plain;
  /// It can execute what a repository holds or names, or write where one tells it to.
  bool needs_allowing = true;
  /// If any, it runs only below one of these files, and from that file's folder.
  std::string_view markers;
  std::string_view command;
  std::string_view environment;
};

std::span<const Tool> built_in_tools();

/// Stands for every `[[lint.tools]]` entry.
inline constexpr Tool k_custom_tool{.reach = Reach::file, .kind = Kind::custom};

/// Whether a program of this name loads code from the folder that it runs in.
bool loads_project_code(std::string_view program);

/// Whether a program of this name is known to run only what its arguments say.
bool only_reads(std::string_view program);

}  // namespace belay::lint
