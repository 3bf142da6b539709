#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace belay {

struct Sentence {
  std::string_view text;
  /// Its words in lower case, without accents, one space apart. A piece of code or a quotation is
  /// the word `_`, an identifier is one word, and a break between clauses is the word `;`.
  std::string words;
  bool is_question = false;
};

/// The sentences of a Markdown reply, without fenced code and block quotes.
std::vector<Sentence> sentences_of(std::string_view markdown);

}  // namespace belay
