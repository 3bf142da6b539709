#include "audit/markdown.hpp"

#include "util/files.hpp"
#include "util/saved_text.hpp"

namespace belay::audit {
namespace {

std::vector<Line> prose_of(std::string_view text) {
  const RE2 fence(R"(^[\s>]*(?:[-*]\s+|\d+\.\s+)?(```+|~~~+)[^`]*$)");
  const RE2 comment("<!--.*?-->");
  const RE2 bold(R"((^|\s)\*\*([\w`].*?)\*\*)");
  std::vector<Line> prose;
  std::string open_fence;
  bool in_comment = false;
  std::int64_t number = 0;
  for (const std::string_view whole : split_lines(text)) {
    Line line{++number, replace_all(whole, "\u00a0", " ")};
    std::string marks;
    if (in_comment) {
      in_comment = !contains(line.text, "-->");
    } else if (RE2::PartialMatch(line.text, fence, &marks)) {
      if (open_fence.empty()) {
        open_fence = marks;
      } else if (marks.starts_with(open_fence) && trim(line.text).ends_with(marks)) {
        open_fence.clear();
      }
    } else if (open_fence.empty()) {
      RE2::GlobalReplace(&line.text, comment, "");
      RE2::GlobalReplace(&line.text, bold, "\\1\\2");
      in_comment = trim(line.text).starts_with("<!--");
      if (!in_comment) prose.push_back(std::move(line));
    }
  }
  return prose;
}

}  // namespace

std::optional<Document> Document::open(const std::string& path, Flaws& flaws) {
  const auto bytes = read_file(path);
  if (!bytes) {
    flaws.push_back({{path},
                     Severity::warning,
                     bytes.error().message,
                     "Make it a readable file of 1 MiB at most."});
  }
  if (!bytes || !*bytes) return std::nullopt;
  if ((*bytes)->find('\0') != std::string::npos) {
    flaws.push_back(
        {{path}, Severity::warning, "it has NUL bytes, as in UTF-16", "Save it as UTF-8."});
    return std::nullopt;
  }
  Document document{path, with_line_feeds(**bytes)};
  document.prose = prose_of(document.text);
  return document;
}

Strings find_all(const std::string& text, const RE2& pattern) {
  Strings found;
  re2::StringPiece rest(text);
  for (std::string group; RE2::FindAndConsume(&rest, pattern, &group);) found.push_back(group);
  return found;
}

std::string without_code_spans(std::string text) {
  static const RE2 span("``.*?``|`[^`]*`");
  RE2::GlobalReplace(&text, span, " ");
  return text;
}

Strings linked_files(const std::string& line) {
  static const RE2 link(R"(\]\(<?([^():#<>"]+?)>?(?:#[^)]*|\s+"[^)]*)?\))");
  Strings files = find_all(without_code_spans(line), link);
  for (std::string& file : files) file = replace_all(file, "%20", " ");
  return files;
}

std::string_view bare_word(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of("(\"'"), word.size()));
  return word.substr(0, word.find_last_not_of(".,;:!?)\"'") + 1);
}

}  // namespace belay::audit
