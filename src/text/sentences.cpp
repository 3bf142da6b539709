#include "text/sentences.hpp"

#include <array>
#include <utility>

#include "text/analyser.hpp"
#include "util/strings.hpp"

namespace belay {
namespace {

constexpr auto npos = std::string_view::npos;

/// The length of the code span or quotation that starts at `at`, or 0.
std::size_t quoted_length(std::string_view line, std::size_t at) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> k_marks = {{
      {"``", "``"},
      {"`", "`"},
      {"\"", "\""},
      {"'", "'"},
      {"“", "”"},
      {"„", "”"},
      {"«", "»"},
      {"「", "」"},
      {"‘", "’"},
  }};
  if (is_alnum(line[at]) || line[at] == ' ') return 0;
  const std::string_view rest = line.substr(at, 600);
  for (const auto& [open, close] : k_marks) {
    // An apostrophe follows a letter; an opening quote does not.
    if (!rest.starts_with(open) || (open == "'" && at > 0 && is_alnum(line[at - 1]))) continue;
    for (auto end = rest.find(close, open.size()); end != npos; end = rest.find(close, end + 1)) {
      const std::size_t length = end + close.size();
      if (open.starts_with('`') || length == rest.size() || !is_alnum(rest[length])) return length;
    }
  }
  return 0;
}

/// The length of the mark that ends a sentence at the start of `rest`, or 0.
std::size_t ending_length(std::string_view rest) {
  if (rest.starts_with("。") || rest.starts_with("！") || rest.starts_with("？")) return 3;
  if (rest[0] != '.' && rest[0] != '!' && rest[0] != '?') return 0;
  const std::size_t next = std::min(rest.find_first_not_of("*_)", 1), rest.size());
  return next == rest.size() || rest[next] == ' ' ? next : 0;
}

std::size_t clause_break_length(std::string_view rest) {
  if (rest[0] == ';' || rest.starts_with(" - ")) return 1;
  return !is_alnum(rest[0]) && rest[0] != ' ' && is_listed(rest.substr(0, 3), "， ； — –") ? 3 : 0;
}

constexpr std::size_t k_tick_bytes = 3;

bool is_tick(std::string_view rest) {
  return !is_alnum(rest[0]) && rest[0] != ' ' && is_listed(rest.substr(0, k_tick_bytes), "✅ ✓ ✔");
}

/// "Tests:" or "| Build |", and not "Added tests:", after which a tick only means done.
bool is_label(std::string_view before) {
  constexpr std::size_t k_longest = 40;
  return before.size() <= k_longest && split(before, " \t-*|:").size() == 1;
}

void append_words(std::string& words, std::string_view text) {
  std::uint32_t reached = 0;
  for (const Term& term : analyse(text).terms) {
    if (term.start < reached) continue;
    reached = term.end;
    append_part(words, term.word, " ");
  }
}

void split_line(std::string_view line, std::vector<Sentence>& sentences) {
  Sentence sentence;
  std::size_t start = 0;
  std::size_t unread = 0;
  const auto read_up_to = [&](std::size_t end, std::size_t skip, std::string_view stand_in) {
    append_words(sentence.words, line.substr(unread, end - unread));
    append_part(sentence.words, stand_in, " ");
    unread = end + skip;
  };
  const auto finish = [&] {
    sentence.text = trim(line.substr(start, unread - start));
    if (!sentence.words.empty()) sentences.push_back(std::exchange(sentence, {}));
    start = unread;
  };
  for (std::size_t at = 0; at < line.size(); at = std::max(at + 1, unread)) {
    const std::string_view rest = line.substr(at);
    if (const std::size_t quoted = quoted_length(line, at)) {
      read_up_to(at, quoted, "_");
    } else if (is_tick(rest) && is_label(line.substr(0, at))) {
      read_up_to(at, k_tick_bytes, "passed");
    } else if (const std::size_t pause = clause_break_length(rest)) {
      read_up_to(at, pause, ";");
    } else if (const std::size_t ending = ending_length(rest)) {
      read_up_to(at, ending, "");
      sentence.is_question = rest.starts_with('?') || rest.starts_with("？");
      finish();
    }
  }
  read_up_to(line.size(), 0, "");
  finish();
}

}  // namespace

std::vector<Sentence> sentences_of(std::string_view markdown) {
  std::vector<Sentence> sentences;
  std::string_view fence;
  for (std::string_view line : split_lines(markdown)) {
    line = trim(line);
    const std::string_view marker = line.substr(0, 3);
    if (!fence.empty()) {
      if (marker == fence) fence = {};
    } else if (marker == "~~~" || (marker == "```" && line.find("```", 3) == npos)) {
      fence = marker;
    } else if (!line.starts_with('>')) {
      split_line(line, sentences);
    }
  }
  return sentences;
}

}  // namespace belay
