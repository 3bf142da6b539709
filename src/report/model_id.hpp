#pragma once

#include <string>
#include <string_view>

namespace belay {

/// The vendor's name of the model in a Bedrock, Vertex or router id, without a date, a revision or
/// a suffix such as `[1m]`: "us.anthropic.claude-opus-4-5-20251101-v1:0" gives "claude-opus-4-5".
std::string normalise_model_id(std::string_view id);

}  // namespace belay
