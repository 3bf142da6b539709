#pragma once

#include <string>
#include <string_view>

#include "util/result.hpp"

namespace belay {

/// What a model2vec folder must hold, space-separated.
constexpr std::string_view k_model_files = "config.json tokenizer.json model.safetensors";

/// The bytes of the file that `EmbeddingModel` opens.
Result<std::string> convert_model(const std::string& folder, std::string_view name);

}  // namespace belay
