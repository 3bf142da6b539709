#include "text/word_embedder.hpp"

#include <cmath>

#include "text/model/characters.hpp"

namespace belay {

void WordEmbedder::visit_words(std::string_view text,
                               const std::function<void(const Tokens&)>& visit) {
  constexpr std::size_t k_max_known_words = 200'000;
  if (known_words_.size() > k_max_known_words) known_words_.clear();
  std::string words;
  visit_characters(text, [&](Character character) {
    if (character.code < 0x80) {
      words += is_letter(character.bytes[0]) ? static_cast<char>(character.code | 0x20) : ' ';
    } else if (character.is_between(UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_ME)) {
      append_character(words, utf8proc_tolower(character.code));
    } else {
      words += ' ';
    }
  });
  for (const std::string_view word : split(words, " ")) {
    const auto [known, is_new] = known_words_.try_emplace(std::string(word));
    if (is_new) known->second = model_.tokens(word);
    visit(known->second);
  }
}

Tokens WordEmbedder::tokens(std::string_view text) {
  Tokens all;
  visit_words(text, [&](const Tokens& word) { all.insert(all.end(), word.begin(), word.end()); });
  std::sort(all.begin(), all.end());
  return all;
}

Embedding WordEmbedder::sum(const Tokens& tokens) const {
  Embedding total(model_.dimensions());
  for (auto first = tokens.begin(); first != tokens.end();) {
    const auto last =
        std::find_if(first, tokens.end(), [&](auto token) { return token != *first; });
    model_.add_token(total, *first, std::sqrt(static_cast<float>(last - first)));
    first = last;
  }
  return total;
}

Embedding WordEmbedder::embed(const Tokens& tokens) const {
  Embedding vector = sum(tokens);
  make_unit(vector);
  return vector;
}

}  // namespace belay
