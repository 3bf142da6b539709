// Paths in prose. Most words with a slash are no paths, so any doubt means silence.
#include "audit/checks.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::audit {
namespace {

constexpr std::string_view k_extensions =
    "c cc cfg cjs cmake conf cpp cs css csv dart ex exs go gradle h hpp html ini java js json jsx "
    "kt lua md mdx mjs php prisma proto py rb rs rst scala scss sh sql svelte swift tf toml ts tsx "
    "txt vue xml yaml yml zig";

bool is_placeholder(const std::string& path) {
  static const RE2 pattern(
      R"((?i:path/to|\b(foo|bar|baz|xxx+|your\w*|my[-_]\w+|example|name)\b)|\bMy[A-Z]|Name\b|)"
      R"(YYYY|NNN|\.\.\.|(^|/)[A-Z_]+/|/[A-Z]\.|^[\w-]+\.[\w.-]+/)");
  return RE2::PartialMatch(path, pattern);
}

/// Whether the sentence is about a file that need not be there.
bool is_hypothetical(const std::string& line) {
  static const RE2 pattern(
      R"((?i)\be\.g\.|\b(for example|such as|like|never|not|don.t|no longer|if|creates?|created|)"
      R"(generate[sd]?|writes?|written|removed|deleted|renamed|moved|formerly|will)\b[^/.-])");
  return RE2::PartialMatch(without_code_spans(line) + " ", pattern);
}

Strings mentioned_paths(const std::string& root, const std::string& line) {
  static const RE2 span("`([^`]+)`");
  static const RE2 link(R"(\[[^\]]*\]\([^)]*\))");
  static const RE2 path(R"(((?:~|[\pL\d_.][\pL\d_.-]*)(?:/[\pL\d_.-]*)+)(?::[\d:-]+|#L\d+)?)");
  std::string text = line;
  RE2::GlobalReplace(&text, link, " ");
  Strings words = find_all(text, span);
  const std::size_t span_count = words.size();
  const std::string prose = without_code_spans(text);
  for (const std::string_view word : split(prose)) words.emplace_back(bare_word(word));

  Strings paths;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string found;
    if (!RE2::FullMatch(words[i], path, &found) || is_placeholder(found)) continue;
    // "React/Next.js" is no file.
    const bool is_clear = i < span_count || found == lower_ascii(found) ||
                          is_folder(path_from(root, split(found, "/").front()));
    if (is_clear && (is_listed(extension_of(found), k_extensions) || found.ends_with('/')))
      paths.push_back(found);
  }
  return paths;
}

bool is_gone(Audit& audit, const Document& document, const std::string& path) {
  if (path.starts_with('/') || path.starts_with('~')) return false;
  for (const std::string& base : {audit.project.root, parent_of(document.path)}) {
    if (exists(path_from(base, path))) return false;
  }
  // What lies beside the project is not there in every checkout.
  if (path.starts_with("..") &&
      !is_within(path_from(parent_of(document.path), path), audit.project.root)) {
    return false;
  }
  return !audit.files.is_generated(path) && !audit.files.has_anywhere(path);
}

}  // namespace

void check_cited_paths(Audit& audit, const Document& document) {
  for (const Line& line : document.prose) {
    Strings paths = linked_files(line.text);
    std::erase_if(paths, [](const std::string& path) {
      return is_placeholder(path) || path.find_first_of("./") == std::string::npos ||
             path.find_first_of("*{$@?") != std::string::npos;
    });
    if (!is_hypothetical(line.text)) {
      for (std::string& path : mentioned_paths(audit.project.root, line.text))
        paths.push_back(std::move(path));
    }
    for (const std::string& path : paths) {
      if (!is_gone(audit, document, path)) continue;
      audit.report(document.place_of(line), Severity::warning, path + " does not exist",
                   "Correct the path, or remove the mention.");
    }
  }
}

}  // namespace belay::audit
