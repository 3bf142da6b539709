// Embeds texts for search. Only their words count, in lower case, and a repeated token counts by
// the root of its repeats: markup and one frequent word would otherwise drown the subject.
#pragma once

#include <functional>
#include <unordered_map>

#include "text/embedding_model.hpp"

namespace belay {

class WordEmbedder {
 public:
  explicit WordEmbedder(const EmbeddingModel& model) : model_(model) {}

  void visit_words(std::string_view text, const std::function<void(const Tokens&)>& visit);
  /// Sorted, with repeats.
  Tokens tokens(std::string_view text);
  /// Its length tells how much the tokens say.
  [[nodiscard]] Embedding sum(const Tokens& tokens) const;
  /// Of length 1, or all zeros.
  [[nodiscard]] Embedding embed(const Tokens& tokens) const;
  Embedding embed(std::string_view text) { return embed(tokens(text)); }

 private:
  const EmbeddingModel& model_;
  std::unordered_map<std::string, Tokens> known_words_;
};

}  // namespace belay
