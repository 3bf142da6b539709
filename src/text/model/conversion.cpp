#include "text/model/conversion.hpp"

#include <cmath>

#include "text/embedding_model.hpp"
#include "text/model/safetensors.hpp"
#include "text/model/tokeniser_json.hpp"
#include "util/json_view.hpp"

namespace belay {
namespace {

constexpr std::int64_t k_usual_max_tokens = 512;
/// Stands for a model's "no limit".
constexpr std::int64_t k_most_tokens = 65'536;
constexpr std::size_t k_most_dimensions = 4096;

Result<std::uint32_t> max_tokens_of(std::string_view config) {
  const JsonObject object(trim(without_bom(config)));
  if (object.fault() != JsonFault::none) return fail("it is not a JSON object");
  const JsonView limit = object["max_length"];
  const std::int64_t count = limit.raw().empty() ? k_usual_max_tokens
                             : limit.exists()    ? limit.integer().value_or(0)
                                                 : k_most_tokens;
  if (count < 1) return fail("its max_length is not a whole number from 1 up");
  return static_cast<std::uint32_t>(std::min(count, k_most_tokens));
}

struct Table {
  std::uint32_t dimensions = 0;
  std::string rows;
};

/// Works each token's weight and its place in a shared table into a row of its own.
Result<Table> table_of(std::string_view file, std::size_t tokens) {
  auto tensors = read_tensors(file, "embeddings weights mapping");
  if (!tensors) return pass_on(tensors);
  const Tensor& vectors = (*tensors)["embeddings"];
  const Tensor& weights = (*tensors)["weights"];
  const Tensor& mapping = (*tensors)["mapping"];
  if (vectors.shape.size() != 2 || vectors.shape[1] == 0 || vectors.shape[1] > k_most_dimensions) {
    return fail("it has no table of `embeddings`, so this is not a model2vec model");
  }
  const auto fits = [&](const Tensor& list) {
    return list.read == nullptr || list.shape == std::vector{tokens};
  };
  if (!fits(weights) || !fits(mapping) || (mapping.read == nullptr && vectors.shape[0] != tokens)) {
    return fail("it does not have one vector for each of the tokenizer's {} tokens", tokens);
  }
  Table table{.dimensions = static_cast<std::uint32_t>(vectors.shape[1])};
  Embedding vector(table.dimensions);
  for (std::size_t token = 0; token < tokens; ++token) {
    const double row = mapping.read != nullptr ? mapping[token] : static_cast<double>(token);
    const double weight = weights.read != nullptr ? weights[token] : 1;
    if (!(row >= 0 && row < static_cast<double>(vectors.shape[0]))) {
      return fail("its mapping leads outside the table");
    }
    for (std::size_t i = 0; i < vector.size(); ++i) {
      vector[i] =
          static_cast<float>(weight * vectors[static_cast<std::size_t>(row) * vector.size() + i]);
      if (!std::isfinite(vector[i])) return fail("the vector of token {} is not finite", token);
    }
    table.rows += quantise(vector);
  }
  return table;
}

/// Names the file in an error.
template <typename Read>
auto read_part(const std::string& folder, std::string_view name, const Read& read)
    -> decltype(read("")) {
  const auto file = MappedFile::open(fmt::format("{}/{}", folder, name));
  if (!file) return pass_on(file);
  if (file->bytes().empty())
    return fail("{} is missing or empty. A model2vec model has: {}", name, k_model_files);
  auto part = read(file->bytes());
  if (!part) return fail("{}: {}", name, part.error().message);
  return part;
}

}  // namespace

Result<std::string> convert_model(const std::string& folder, std::string_view name) {
  const auto max_tokens = read_part(folder, "config.json", max_tokens_of);
  if (!max_tokens) return pass_on(max_tokens);
  const auto tokeniser = read_part(folder, "tokenizer.json", [&](std::string_view text) {
    return pack_tokeniser(text, *max_tokens);
  });
  if (!tokeniser) return pass_on(tokeniser);
  const auto table = read_part(folder, "model.safetensors", [&](std::string_view bytes) {
    return table_of(bytes, tokeniser->tokens);
  });
  if (!table) return pass_on(table);

  std::string file(k_model_format);
  pack_text(file, fingerprint(file + fingerprint(tokeniser->bytes) + fingerprint(table->rows)));
  pack_text(file, name);
  pack(file, table->dimensions);
  pack<std::uint64_t>(file, tokeniser->tokens);
  file += tokeniser->bytes;
  file += table->rows;
  return file;
}

}  // namespace belay
