// Texts of one collection share a direction and vary along a few others, so any two look alike.
// With both taken out, the cosine of unrelated texts is about normal, with a variance of one over
// the dimensions, whatever the model and the collection.
#pragma once

#include "text/embedding_model.hpp"

namespace belay {

/// Learns from unit vectors, and where they are few, from the model's own tokens. The result is
/// for a `Whitening`.
std::string learn_whitening(const EmbeddingModel& model, const std::vector<Embedding>& sample);

/// A view of the collection's mean, then the rows of a lower triangular matrix.
class Whitening {
 public:
  explicit Whitening(std::string_view packed) : packed_(packed) {}

  /// Each gives a vector of length 1. A query is not of the collection, and keeps its mean.
  [[nodiscard]] Embedding of_query(const Embedding& vector) const;
  [[nodiscard]] Embedding of_member(Embedding vector) const;

 private:
  std::string_view packed_;
};

}  // namespace belay
