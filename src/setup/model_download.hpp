// Fetches a model from huggingface.co, or from the mirror that HF_ENDPOINT names. curl does the
// work, since a static program cannot look up a host's name.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "util/result.hpp"

namespace belay {

constexpr std::string_view k_default_model = "minishlab/potion-multilingual-128M";

/// Whether it has the form OWNER/MODEL.
bool is_hub_name(std::string_view name);

/// Puts the model's files into `folder`, each checked against the checksum that the hub states.
Result<> download_model(std::string_view name, const std::string& folder,
                        const std::function<void(double share)>& show_progress);

}  // namespace belay
