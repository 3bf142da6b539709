#include "fixes/steady_text.hpp"

#include "util/paths.hpp"
#include "util/strings.hpp"

namespace belay::fixes {
namespace {

constexpr auto k_nowhere = std::string_view::npos;

/// `src/a.c:12:3:`
bool is_place(std::string_view word) {
  const std::size_t colon = word.find(':');
  return colon != k_nowhere && colon + 1 < word.size() && is_digit(word[colon + 1]) &&
         word.substr(0, colon).find_first_of("./") != k_nowhere;
}

bool is_hash(std::string_view word) {
  return word.size() >= 7 && std::ranges::any_of(word, is_digit) &&
         word.find_first_not_of("0123456789abcdefx-") == k_nowhere;
}

std::string_view without_folders(std::string_view word, bool keeps_packages) {
  const std::size_t slash = word.find('/');
  if (slash == k_nowhere) return word;
  if (contains(word, "://")) {
    const std::string_view host = word.substr(slash + 2);
    return host.substr(0, host.find_first_of(":/"));
  }
  if (keeps_packages && slash > 0 && word[0] != '.' && word[0] != '~') return word;
  const std::string_view name = name_of(word.substr(0, word.find_last_not_of("/:") + 1));
  const bool is_temporary = name.starts_with("tmp") || name.starts_with(".tmp");
  return is_temporary ? "" : name;
}

}  // namespace

std::string without_colours(std::string_view text) {
  std::string plain;
  for (auto at = text.find("\x1b["); at != k_nowhere; at = text.find("\x1b[")) {
    plain += text.substr(0, at);
    const std::size_t end = text.find_first_not_of("0123456789;?", at + 2);
    text.remove_prefix(end == k_nowhere ? text.size() : end + 1);
  }
  return plain.append(text);
}

std::string steady_words(std::string_view line, bool keeps_packages) {
  constexpr std::string_view k_noise =
      "e error err npm fatal bash sh zsh dash line errno localhost tcp am pm utc mon tue wed thu "
      "fri sat sun jan feb mar apr may jun jul aug sep oct nov dec ms s";
  const std::string lowered = replace_all(replace_all(lower_ascii(line), "‘", "'"), "’", "'");
  std::string steady;
  for (std::string_view word : split(lowered, " \t\r'\"`,()[]{}<>=")) {
    if (!contains(word, "://") && is_place(word)) continue;
    word = without_folders(word, keeps_packages);
    if (is_hash(word.substr(0, word.find_last_not_of(".:") + 1))) continue;
    // The digits of `sqlite3` belong to its name. Those of `libssl.so.3` and `v18` do not.
    for (const std::string_view part : split(word, ".:;!?@-+/")) {
      const bool is_number = is_digit(part[0]) || is_hash(part) ||
                             (part.size() > 1 && part[0] == 'v' && is_digit(part[1]));
      if (!is_number && !is_listed(part, k_noise)) append_part(steady, part, " ");
    }
  }
  return steady;
}

}  // namespace belay::fixes
