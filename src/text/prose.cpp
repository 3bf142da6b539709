#include "text/prose.hpp"

#include "util/strings.hpp"

namespace belay {
namespace {

constexpr auto npos = std::string_view::npos;

/// Drops `<pasted_content …>` and the like, which hosts and editors wrap around what was not typed.
std::string without_tagged_blocks(std::string_view text) {
  std::string kept;
  int unclosed = 0;
  for (auto open = text.find('<'); open != npos && unclosed < 8; open = text.find('<')) {
    kept += text.substr(0, open);
    text.remove_prefix(open + 1);
    const std::string_view name = text.substr(0, text.substr(0, 40).find_first_of(" >"));
    const bool is_wrapper =
        name.size() < 40 && name.find_first_of("_-") != npos && is_letter(name[0]);
    const std::size_t close = is_wrapper ? text.find("</" + std::string(name)) : npos;
    if (close != npos) {
      text.remove_prefix(std::min(text.find('>', close), text.size() - 1) + 1);
    } else if (is_wrapper) {
      ++unclosed;
    }
    kept += close != npos ? '\n' : '<';
  }
  return kept.append(text);
}

bool is_list_item(std::string_view line) {
  return line.starts_with("- ") || line.starts_with("* ") ||
         (line.size() > 2 && is_digit(line[0]) && (line[1] == '.' || line[1] == ')'));
}

bool is_indented(std::string_view line) {
  return !is_list_item(trim(line)) && (line.starts_with("    ") || line.starts_with('\t'));
}

bool looks_like_output(std::string_view line) {
  const std::string_view first = line.substr(0, line.find(' '));
  const auto count = [](std::string_view text, auto test) {
    return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), test));
  };
  const std::size_t symbols =
      count(line, [](char c) { return std::string_view("{}[]()<>=;|\\$").find(c) != npos; });
  return is_listed(first,
                   "$ > >>> // # #include import from def at File Traceback npm diff --- +++ @@ "
                   "ERROR WARN WARNING INFO DEBUG FAIL FAILED PASS error: warning: fatal:") ||
         first.starts_with('[') || first.ends_with("Error:") || first.ends_with("Exception:") ||
         (count(first, is_digit) >= 2 && first.find_first_of(":-") != npos) ||
         line.ends_with(';') || line.ends_with('{') || symbols * 8 > line.size();
}

/// Inline code and addresses go, and leave a break so that no phrase spans the gap.
std::string without_inline_code(std::string_view line) {
  std::string outside;
  for (auto open = line.find('`'); open != npos; open = line.find('`')) {
    const std::size_t content = line.find_first_not_of('`', open);
    const std::size_t close = line.find('`', content);
    if (close == npos) break;
    outside.append(line.substr(0, open)).append(" _ ");
    line.remove_prefix(std::min(line.find_first_not_of('`', close), line.size()));
  }
  outside += line;
  std::string kept;
  for (const std::string_view word : split(outside)) {
    append_part(kept, contains(word, "://") ? word.substr(0, word.find("http")) : word, " ");
  }
  return kept;
}

/// Codex marks no paste. A long run of lines is taken for one, and so is what follows a line that
/// ends in a colon, unless it is a list. An introduction and a closing question stay.
Views without_unmarked_pastes(const Views& lines) {
  constexpr std::ptrdiff_t k_longest_typed_run = 10;
  Views kept;
  for (auto run = lines.begin(); run != lines.end();) {
    const auto end = std::find(run + 1, lines.end(), "");
    const bool is_long = end - run > k_longest_typed_run;
    bool is_introduced = false;
    for (; run != end; ++run) {
      const bool introduces = run->ends_with(':') && !is_introduced;
      const bool frames = (run == lines.begin() && (introduces || run->ends_with('?'))) ||
                          (run + 1 == lines.end() && run->ends_with('?'));
      if (frames || (!is_long && (!is_introduced || is_list_item(*run)))) kept.push_back(*run);
      is_introduced = is_introduced || introduces;
    }
  }
  return kept;
}

}  // namespace

std::string own_words(std::string_view text, std::size_t max_bytes) {
  const std::string untagged = without_tagged_blocks(text);
  const Views lines = split_lines(trim(untagged));
  Views prose;
  std::string_view fence;
  for (const std::string_view line : lines) {
    const std::string_view content = trim(line);
    const std::string_view marker = content.substr(0, 3);
    if (!fence.empty()) {
      if (marker == fence || content.ends_with(fence)) fence = {};
    } else if (const auto open = marker == "~~~" ? 0 : content.find("```");
               open != npos && content.find("```", open + 3) == npos) {
      fence = content.substr(open, 3);
      prose.push_back(content.substr(0, open));
    } else if (!is_indented(line)) {
      prose.push_back(content);
    }
  }
  std::string kept;
  for (const std::string_view line : without_unmarked_pastes(prose)) {
    // A lone line was typed, whatever it looks like.
    if (line.starts_with('>') || (lines.size() > 1 && looks_like_output(line))) continue;
    append_part(kept, line);
  }
  if (kept.size() > max_bytes) {
    kept =
        std::string(head_of(kept, max_bytes / 2)).append("\n").append(tail_of(kept, max_bytes / 2));
  }
  std::string words;
  for (const std::string_view line : split_lines(kept))
    append_part(words, without_inline_code(line));
  return words;
}

}  // namespace belay
