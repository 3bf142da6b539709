#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/config.hpp"
#include "core/session.hpp"

namespace belay {

enum class Level : std::uint8_t { checkpoint, soft, hard, stop };

struct Step {
  Level level = Level::checkpoint;
  std::int64_t tokens = 0;
};

/// The steps that can fire in this session, lowest first. Where the host would compact before the
/// handoff, they are three checkpoints below its compaction point.
std::vector<Step> brake_ladder(const BrakeConfig& brake, const ContextFacts& context);

/// The highest step that the context has reached.
std::optional<Step> step_reached(const BrakeConfig& brake, const ContextFacts& context);

std::string_view name_of(Level level);

/// "263K"
std::string describe_tokens(std::int64_t tokens);

}  // namespace belay
