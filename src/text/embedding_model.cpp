#include "text/embedding_model.hpp"

#include "util/files.hpp"

namespace belay {

EmbeddingModel::EmbeddingModel(MappedFile file, Unpacker& parts)
    : file_(std::move(file)),
      identity_(parts.text()),
      name_(parts.text()),
      dimensions_(parts.value<std::uint32_t>()),
      vocabulary_size_(parts.value<std::uint64_t>()),
      tokeniser_(parts),
      rows_(parts.bytes(vocabulary_size_ * quantised_size(dimensions_))) {}

Result<std::optional<EmbeddingModel>> EmbeddingModel::open(const std::string& path) {
  auto file = MappedFile::open(path);
  if (!file) return pass_on(file);
  if (!exists(path)) return std::optional<EmbeddingModel>();
  Unpacker parts(file->bytes());
  if (parts.bytes(k_model_format.size()) == k_model_format) {
    EmbeddingModel model(std::move(*file), parts);
    if (parts.fits() && !model.rows_.empty() &&
        model.rows_.size() / quantised_size(model.dimensions_) == model.vocabulary_size_) {
      return std::optional(std::move(model));
    }
  }
  return fail("{} is damaged, or is from another version of belay. Run `belay model install`",
              path);
}

void EmbeddingModel::add_token(Embedding& sum, std::uint32_t token, float weight) const {
  // Mapping a page pays only in a process that comes back to it.
  constexpr std::size_t k_rows_copied = 1000;
  if (token >= vocabulary_size_) return;
  const std::size_t size = quantised_size(dimensions_);
  const std::string_view row = rows_.substr(token * size, size);
  add_quantised(sum, ++rows_read_ <= k_rows_copied ? std::string_view(file_.copy(row)) : row,
                weight);
}

Embedding EmbeddingModel::sum(std::string_view text) const {
  Embedding total(dimensions_);
  for (const std::uint32_t token : tokens(text)) add_token(total, token, 1);
  return total;
}

Embedding EmbeddingModel::embed(std::string_view text) const {
  Embedding vector = sum(text);
  make_unit(vector);
  return vector;
}

}  // namespace belay
