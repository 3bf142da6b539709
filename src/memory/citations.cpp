#include "memory/citations.hpp"

#include <deque>

#include "memory/definitions.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_most_citations = 12;
constexpr std::size_t k_text_read = 16'384;
constexpr std::size_t k_most_entries = 5000;
constexpr std::size_t k_most_source_bytes = 8 * k_mebibyte;
constexpr std::string_view k_made_folders =
    ".git node_modules .venv venv build dist target out vendor __pycache__ tmp coverage";
constexpr std::string_view k_code_extensions =
    "py js jsx mjs cjs ts tsx go rs c cc cpp h hpp java kt rb php cs swift sh ex exs lua pl scala";

/// Output and working files come and go, and say nothing about a record.
bool is_volatile(std::string_view path) {
  const Views folders = split(path.substr(0, path.rfind('/') + 1), "/");
  return is_listed(extension_of(path), "log lock pid tmp db sqlite sqlite3 sum") ||
         contains(path, "-lock.") || name_of(path) == ".env" || contains(name_of(path), "local.") ||
         path.ends_with(".local") ||
         std::ranges::any_of(folders, [](auto name) { return is_listed(name, k_made_folders); });
}

std::string content_of(std::string_view text) {
  return fingerprint(join(split(text), ""));
}

bool is_identifier(std::string_view word) {
  return word.size() > 2 && !is_digit(word[0]) &&
         std::ranges::all_of(word, [](char c) { return is_alnum(c) || c == '_'; });
}

/// snake_case or camelCase, which no word of prose is.
bool is_compound(std::string_view name) {
  const bool has_lower = std::ranges::any_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  return has_lower && (contains(name, "_") || lower_ascii(name.substr(1)) != name.substr(1));
}

struct Mentions {
  Strings files;
  /// Written as `name()`, and so looked for in the whole project.
  Strings calls;
  /// Might be functions of the cited files.
  Strings names;
};

void add_once(Strings& list, std::string_view item) {
  if (list.size() < k_most_citations && !is_in(item, list)) list.emplace_back(item);
}

void read_word(std::string_view word, bool is_code, const std::string& root, Mentions& found) {
  const bool is_call = contains(word, "(") && !word.starts_with('(');
  const Views parts = split(word, "():#");
  for (std::string_view part : parts) {
    const bool is_first = part.data() == parts[0].data();
    part = part.substr(0, part.find_last_not_of(".!?") + 1);
    if (part.find_first_of("./") != std::string_view::npos || part.ends_with("file")) {
      const std::string path = path_from(root, part);
      const auto info = is_within(path, root) ? file_info(path) : std::nullopt;
      if (info && !info->is_folder) {
        if (!is_volatile(relative_to(path, root))) add_once(found.files, relative_to(path, root));
        continue;
      }
    }
    const std::string_view name = part.substr(part.rfind('.') + 1);
    if (!is_identifier(name)) continue;
    if (is_call && contains(word, std::string(name) + "("))
      add_once(found.calls, name);
    else if (is_code || !is_first || is_compound(name))
      add_once(found.names, name);
  }
}

Mentions mentions_in(std::string_view text, const std::string& root) {
  Mentions found;
  for (const std::string_view piece : split(text, "`\n")) {
    Views words = split(piece, " \t\r,;\"'[]<>*=|");
    // What a step makes or removes is expected to be missing.
    if (!words.empty() && is_listed(words[0], "rm touch")) continue;
    if (!words.empty() && is_listed(words[0], "cp ln mv")) words.pop_back();
    for (const std::string_view word : words) read_word(word, words.size() == 1, root, found);
  }
  return found;
}

/// A fix from an old transcript may have edited what was gone before it was ever stored.
Citations vanished_edits(std::string_view steps, const std::string& root) {
  Citations vanished;
  for (const std::string_view step : split_lines(steps)) {
    const Views pieces = split(step, "`");
    if (pieces.size() < 2 || !pieces[0].ends_with(". Edit ") || is_volatile(pieces[1])) continue;
    const std::string path = path_from(root, pieces[1]);
    if (is_within(path, root) && !exists(path)) vanished.push_back({relative_to(path, root)});
  }
  return vanished;
}

/// Null unless exactly one file defines it.
const SourceFile* only_home_of(std::string_view name, const Sources& sources) {
  const SourceFile* home = nullptr;
  for (const SourceFile& source : sources) {
    if (!find_definition(source.text, name)) continue;
    if (home != nullptr) return nullptr;
    home = &source;
  }
  return home;
}

std::string change_of(const Citation& cited, const std::string& root) {
  const std::string path = path_from(root, cited.path);
  if (!exists(path)) return cited.path + " is gone";
  const auto text = read_file(path);
  if (cited.content.empty() || !text || !*text) return {};
  if (cited.function.empty())
    return content_of(**text) == cited.content ? "" : cited.path + " has changed";
  const auto definition = find_definition(**text, cited.function);
  if (definition && content_of(*definition) == cited.content) return {};
  return definition || mentions(**text, cited.function)
             ? fmt::format("{}() in {} has changed", cited.function, cited.path)
             : fmt::format("{}() is gone from {}", cited.function, cited.path);
}

}  // namespace

Sources read_sources(const std::string& root) {
  Sources sources;
  std::size_t bytes = 0;
  std::deque<std::string> waiting = {root};
  for (std::size_t seen = 0; !waiting.empty() && seen < k_most_entries; waiting.pop_front()) {
    for (const std::string& path : list_folder(waiting.front())) {
      if (++seen > k_most_entries || bytes > k_most_source_bytes) return sources;
      const std::string_view name = name_of(path);
      if (name.starts_with('.') || is_listed(name, k_made_folders)) continue;
      if (is_listed(extension_of(name), k_code_extensions)) {
        bytes += sources.emplace_back(SourceFile{relative_to(path, root), read_or_empty(path)})
                     .text.size();
      } else if (is_folder(path) && resolve_links(path) == path) {
        waiting.push_back(path);
      }
    }
  }
  return sources;
}

Citations find_citations(const Record& record, const std::string& root,
                         const std::function<const Sources&()>& elsewhere) {
  // A fix's error and proof name files too, which may change freely.
  const std::string text =
      is_fix(record) ? skill_part(record.body, "steps")
                     : fmt::format("{}\n{}", record.title, head_of(record.body, k_text_read));
  Mentions found = mentions_in(text, root);
  Sources files;
  for (const std::string& path : found.files)
    files.push_back({path, read_or_empty(path_from(root, path))});

  Citations citations = is_fix(record) ? vanished_edits(text, root) : Citations();
  for (const std::string& call : found.calls) add_once(found.names, call);
  for (const std::string& name : found.names) {
    const SourceFile* home = only_home_of(name, files);
    if (home == nullptr && is_in(name, found.calls)) home = only_home_of(name, elsewhere());
    if (home != nullptr)
      citations.push_back(
          {home->path, name, content_of(find_definition(home->text, name).value_or(""))});
  }
  for (const SourceFile& file : files) {
    // Where a function is cited, the rest of its file may change.
    if (std::ranges::none_of(citations, [&](const auto& cited) { return cited.path == file.path; }))
      citations.push_back({file.path, "", file.text.empty() ? "" : content_of(file.text)});
  }
  return citations;
}

std::string describe_changes(const Citations& citations, const std::string& root) {
  Strings changes;
  for (const Citation& cited : citations) {
    if (const std::string change = change_of(cited, root); !change.empty())
      add_once(changes, change);
  }
  return join(changes, "; ");
}

}  // namespace belay::memory
