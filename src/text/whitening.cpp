#include "text/whitening.hpp"

#include <cmath>

namespace belay {
namespace {

/// The tokens count as so many texts.
constexpr float k_imagined_texts = 100;
constexpr std::size_t k_tokens_sampled = 500;
/// Of the mean variance, added to each, so that noise in a faint direction is not blown up.
constexpr float k_ridge = 0.3F;

/// Row `i` has `i + 1` numbers.
using Triangle = std::vector<Embedding>;

Embedding token_variances(const EmbeddingModel& model) {
  Embedding variances(model.dimensions());
  for (std::size_t i = 0; i < k_tokens_sampled; ++i) {
    Embedding vector(model.dimensions());
    model.add_token(vector,
                    static_cast<std::uint32_t>(i * model.vocabulary_size() / k_tokens_sampled), 1);
    make_unit(vector);
    for (std::size_t d = 0; d < vector.size(); ++d)
      variances[d] += vector[d] * vector[d] / k_tokens_sampled;
  }
  return variances;
}

Triangle covariance(const EmbeddingModel& model, const std::vector<Embedding>& sample,
                    const Embedding& mean) {
  const float count = static_cast<float>(sample.size()) + k_imagined_texts;
  const Embedding imagined = token_variances(model);
  std::vector<Embedding> columns(mean.size());
  Triangle matrix(mean.size());
  float trace = 0;
  for (std::size_t i = 0; i < mean.size(); ++i) {
    for (const Embedding& vector : sample) columns[i].push_back(vector[i] - mean[i]);
    for (std::size_t j = 0; j <= i; ++j) matrix[i].push_back(dot(columns[i], columns[j]) / count);
    trace += matrix[i][i] += imagined[i] * k_imagined_texts / count;
  }
  for (Embedding& row : matrix) row.back() += k_ridge * trace / static_cast<float>(mean.size());
  return matrix;
}

/// The inverse of the Cholesky factor.
Triangle inverse_root(const Triangle& matrix) {
  Triangle root(matrix.size());
  Triangle inverse(matrix.size());
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const float rest = matrix[i][j] - dot(root[i], root[j]);
      root[i].push_back(j < i ? rest / root[j][j] : std::sqrt(std::max(rest, 1e-12F)));
    }
    inverse[i].resize(i + 1);
    inverse[i][i] = 1 / root[i][i];
    for (std::size_t k = 0; k < i; ++k) {
      const float factor = root[i][k] / root[i][i];
      for (std::size_t j = 0; j <= k; ++j) inverse[i][j] -= factor * inverse[k][j];
    }
  }
  return inverse;
}

}  // namespace

std::string learn_whitening(const EmbeddingModel& model, const std::vector<Embedding>& sample) {
  Embedding mean(model.dimensions());
  const float count = static_cast<float>(sample.size()) + k_imagined_texts;
  for (const Embedding& vector : sample) {
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += vector[i] / count;
  }
  std::string packed;
  for (const float part : mean) pack(packed, part);
  for (const Embedding& row : inverse_root(covariance(model, sample, mean))) {
    for (const float part : row) pack(packed, part);
  }
  return packed;
}

Embedding Whitening::of_query(const Embedding& vector) const {
  Unpacker parts(packed_);
  parts.bytes(vector.size() * sizeof(float));
  Embedding whitened(vector.size());
  Embedding row;
  for (float& part : whitened) {
    row.push_back(0);
    const std::string_view bytes = parts.bytes(row.size() * sizeof(float));
    bytes.copy(reinterpret_cast<char*>(row.data()), bytes.size());
    part = dot(row, vector);
  }
  make_unit(whitened);
  return whitened;
}

Embedding Whitening::of_member(Embedding vector) const {
  if (dot(vector, vector) == 0) return vector;
  Unpacker mean(packed_);
  for (float& part : vector) part -= mean.value<float>();
  return of_query(vector);
}

}  // namespace belay
