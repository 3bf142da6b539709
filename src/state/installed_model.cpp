#include "state/installed_model.hpp"

#include "state/locations.hpp"

namespace belay {

std::string model_file() {
  return data_folder() + "/model.bin";
}

std::optional<EmbeddingModel> installed_model() {
  auto model = EmbeddingModel::open(model_file());
  return model ? std::move(*model) : std::nullopt;
}

}  // namespace belay
