#include "memory/meaning.hpp"

#include <cmath>

#include "memory/near_words.hpp"
#include "memory/terms.hpp"

namespace belay::memory {
namespace {

constexpr std::size_t k_max_query_bytes = 1000;

}  // namespace

Meaning::Meaning(const EmbeddingModel& model, std::string_view project, std::string_view text)
    : model_(model) {
  WordEmbedder embedder(model);
  std::string literals;
  subject_ = without_literals(head_of(text, k_max_query_bytes), literals);
  Tokens tokens = embedder.tokens(subject_);
  if (tokens.empty()) tokens = embedder.tokens(subject_ = literals);
  if (tokens.empty()) return;
  const Embedding vector = embedder.embed(tokens);
  for (const std::string_view scope : {project, std::string_view()}) {
    auto vectors = Vectors::open(scope, model);
    if (!vectors || vectors->size() == 0) continue;
    Embedding query = Whitening(vectors->whitening()).of_query(vector);
    scopes_.push_back({std::move(*vectors), std::move(query)});
  }
}

double Meaning::closeness(double cosine) const {
  return cosine * std::sqrt(static_cast<double>(model_.dimensions()));
}

std::vector<Close> Meaning::closest(std::size_t effort) const {
  std::vector<Close> found;
  for (const Scope& scope : scopes_) {
    for (const Vectors::Near& near : scope.vectors.nearest(scope.query, effort)) {
      found.push_back({near.id, near.updated, closeness(near.cosine)});
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Close& a, const Close& b) { return a.closeness > b.closeness; });
  return found;
}

std::optional<Close> Meaning::stored(std::int64_t id) const {
  for (const Scope& scope : scopes_) {
    if (const auto place = scope.vectors.place_of(id)) {
      const Vectors::Near near = scope.vectors.compare(*place, scope.query);
      return Close{id, near.updated, closeness(near.cosine)};
    }
  }
  return std::nullopt;
}

std::vector<double> Meaning::of_words(const Strings& texts, double foreign) const {
  WordEmbedder embedder(model_);
  return score_near_words(embedder, subject_, foreign, texts);
}

}  // namespace belay::memory
