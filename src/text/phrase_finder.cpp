#include "text/phrase_finder.hpp"

#include "text/polish.hpp"
#include "text/stemmer.hpp"
#include "util/strings.hpp"

namespace belay {
namespace {

/// Its first two letters as a number, if both are from a to z.
std::optional<std::size_t> opening_of(std::string_view word) {
  const auto is_plain = [](char c) { return c >= 'a' && c <= 'z'; };
  if (word.size() < 2 || !is_plain(word[0]) || !is_plain(word[1])) return std::nullopt;
  return (word[0] - 'a') * 26 + (word[1] - 'a');
}

}  // namespace

PhraseFinder::PhraseFinder(std::string_view text)
    : text_(analyse(text)), stems_(text_.terms.size()) {
  for (const Term& term : text_.terms) {
    if (const auto opening = opening_of(term.word)) openings_.set(*opening);
  }
}

std::vector<Span> PhraseFinder::find(std::string_view phrase) const {
  std::vector<Span> spans;
  const auto opening = opening_of(phrase);
  if (opening && !openings_[*opening]) return spans;
  Analysis wanted = analyse(phrase);
  // Chinese matches character by character. Its pairs would only multiply the ways to try.
  std::erase_if(wanted.terms, [](const Term& term) {
    return term.end > term.start + 1 && static_cast<unsigned char>(term.word[0]) >= 0xE3;
  });
  for (std::size_t index = 0; index < text_.terms.size(); ++index) {
    if (opening && text_.terms[index].word[0] != phrase[0]) continue;
    if (const auto end = match(wanted, 0, index)) spans.push_back({text_.terms[index].start, end});
  }
  return spans;
}

bool PhraseFinder::is_same_word(std::size_t index, const std::string& word, bool as_polish) const {
  const std::string& term = text_.terms[index].word;
  // No inflection changes a word's first two bytes.
  if (term[0] != word[0] || term[1] != word[1]) return false;
  if (term == word) return true;
  if (stems_[index].empty()) stems_[index] = stem(term);
  return stems_[index] == stem(word) ||
         (as_polish && is_letter(word[0]) && polish_stem(term) == polish_stem(word));
}

std::uint32_t PhraseFinder::match(const Analysis& phrase, std::uint32_t phrase_at,
                                  std::size_t index) const {
  const std::uint32_t end = text_.terms[index].end;
  for (const Term& wanted : phrase.terms) {
    if (wanted.start != phrase_at || wanted.word.empty() || text_.terms[index].word.empty() ||
        !is_same_word(index, wanted.word, text_.is_polish || phrase.is_polish)) {
      continue;
    }
    if (wanted.end == phrase.positions) return end;
    for (std::size_t next = index + 1; next < text_.terms.size(); ++next) {
      if (text_.terms[next].start > end) break;
      if (text_.terms[next].start < end) continue;
      if (const auto found = match(phrase, wanted.end, next)) return found;
    }
  }
  return 0;
}

}  // namespace belay
