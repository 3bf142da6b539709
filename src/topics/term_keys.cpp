#include "topics/term_keys.hpp"

#include "state/redact.hpp"
#include "text/common_words.hpp"
#include "text/polish.hpp"
#include "text/prose.hpp"
#include "text/stemmer.hpp"
#include "util/strings.hpp"

namespace belay {
namespace {

TermKey key_of(std::string_view text, bool is_subject) {
  return static_cast<TermKey>(stable_hash(text) >> 32 << 1) | (is_subject ? 1U : 0U);
}

}  // namespace

std::string topic_words(std::string_view prompt) {
  // A longer prompt is mostly pasted, and what its author wants stands at either end.
  constexpr std::size_t k_longest_typed = 4000;
  return redact(own_words(prompt, prompt.size() > k_longest_typed ? 600 : 2000));
}

KeyedText keyed(const Analysis& text) {
  KeyedText result;
  std::string previous;
  for (const Term& term : text.terms) {
    const bool is_polish = text.is_polish && is_letter(term.word[0]);
    std::string stemmed = is_polish ? polish_stem(term.word) : stem(term.word);
    const bool is_subject = count_characters(term.word) > 1 && !is_digit(term.word[0]) &&
                            !is_stop_word(term.word, text.is_polish) && !is_everyday_stem(stemmed);
    result.key_of_term.push_back(key_of(stemmed, is_subject));
    result.keys.push_back(result.key_of_term.back());
    if (!previous.empty()) result.keys.push_back(key_of(previous.append(" ") + stemmed, false));
    previous = std::move(stemmed);
  }
  std::sort(result.keys.begin(), result.keys.end());
  result.keys.erase(std::unique(result.keys.begin(), result.keys.end()), result.keys.end());
  return result;
}

}  // namespace belay
