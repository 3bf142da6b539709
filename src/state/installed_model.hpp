#pragma once

#include "text/embedding_model.hpp"

namespace belay {

std::string model_file();

/// Nothing if none is installed, or its file is damaged: everything works without one.
std::optional<EmbeddingModel> installed_model();

}  // namespace belay
