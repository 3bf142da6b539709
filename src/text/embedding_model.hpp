// A static embedding model: one vector for each token, summed over a text. Its file is used where
// it lies, so opening it costs the same whatever its size.
#pragma once

#include "text/embedding.hpp"
#include "text/model/tokeniser.hpp"
#include "util/mapped_file.hpp"

namespace belay {

/// The file's first bytes.
constexpr std::string_view k_model_format = "belay model 1\n";

class EmbeddingModel {
 public:
  /// Takes what `convert_model` made. Nothing if there is no such file.
  static Result<std::optional<EmbeddingModel>> open(const std::string& path);

  /// Changes whenever the same text would get another vector.
  [[nodiscard]] std::string_view identity() const { return identity_; }
  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] std::size_t dimensions() const { return dimensions_; }
  [[nodiscard]] std::size_t vocabulary_size() const { return vocabulary_size_; }

  [[nodiscard]] Tokens tokens(std::string_view text) const { return tokeniser_.tokens(text); }
  void add_token(Embedding& sum, std::uint32_t token, float weight) const;
  /// The sum of the tokens' vectors. Its length tells how much the text says.
  [[nodiscard]] Embedding sum(std::string_view text) const;
  /// Of length 1, or all zeros if the text has no known token.
  [[nodiscard]] Embedding embed(std::string_view text) const;

 private:
  EmbeddingModel(MappedFile file, Unpacker& parts);

  MappedFile file_;
  // In the order of the file.
  std::string_view identity_;
  std::string_view name_;
  std::uint32_t dimensions_;
  std::uint64_t vocabulary_size_;
  Tokeniser tokeniser_;
  std::string_view rows_;
  mutable std::size_t rows_read_ = 0;
};

}  // namespace belay
