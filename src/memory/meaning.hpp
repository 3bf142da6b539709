// How near the records are to one text in meaning.
//
// Closeness is counted in standard deviations of chance: an unrelated record has about 0, give or
// take 1, with any model and in any memory.
#pragma once

#include "memory/vectors.hpp"

namespace belay::memory {

struct Close {
  std::int64_t id = 0;
  /// A record that was edited since is no longer what was compared.
  Time updated = 0;
  double closeness = 0;
};

class Meaning {
 public:
  Meaning(const EmbeddingModel& model, std::string_view project, std::string_view text);

  /// Looks closely at `effort` records of each scope. Closest first.
  [[nodiscard]] std::vector<Close> closest(std::size_t effort) const;
  /// Nothing for a record that has not been embedded yet.
  [[nodiscard]] std::optional<Close> stored(std::int64_t id) const;

  /// See near_words.hpp. It embeds every word of the texts, so it is never for a hook.
  [[nodiscard]] std::vector<double> of_words(const Strings& texts, double foreign) const;

 private:
  struct Scope {
    Vectors vectors;
    Embedding query;
  };

  [[nodiscard]] double closeness(double cosine) const;

  const EmbeddingModel& model_;
  /// The text without its quoted examples.
  std::string subject_;
  std::vector<Scope> scopes_;
};

}  // namespace belay::memory
