#include "guards/ladder.hpp"

#include <fmt/core.h>

#include <array>

namespace belay {
namespace {

std::vector<Step> checkpoints_below(std::int64_t compacts_at, std::int64_t first_at_most) {
  // The sizes for Codex's usual compaction point. Other points get the same proportions.
  constexpr std::int64_t k_usual_point = 244'800;
  std::vector<Step> steps;
  for (const std::int64_t tokens : {120'000, 200'000, 230'000}) {
    steps.push_back({Level::checkpoint, tokens * compacts_at / k_usual_point});
  }
  if (first_at_most > 0) steps[0].tokens = std::min(steps[0].tokens, first_at_most);
  return steps;
}

}  // namespace

std::vector<Step> brake_ladder(const BrakeConfig& brake, const ContextFacts& context) {
  std::vector<Step> steps = {{Level::checkpoint, brake.checkpoint},
                             {Level::soft, brake.soft},
                             {Level::hard, brake.hard},
                             {Level::stop, brake.stop}};
  std::erase_if(steps, [](const Step& step) { return step.tokens == 0; });
  const std::int64_t compacts_at = brake.compacts_at > 0 ? brake.compacts_at : context.compacts_at;
  const std::int64_t handoff = brake.hard > 0 ? brake.hard : brake.top_step();
  if (compacts_at == 0 || handoff < compacts_at) return steps;
  steps = checkpoints_below(compacts_at, brake.checkpoint);
  if (context.must_hand_off) steps.back().level = Level::hard;
  return steps;
}

std::optional<Step> step_reached(const BrakeConfig& brake, const ContextFacts& context) {
  std::optional<Step> reached;
  for (const Step& step : brake_ladder(brake, context)) {
    if (context.tokens > 0 && context.tokens >= step.tokens) reached = step;
  }
  return reached;
}

std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, 4> k_names = {"checkpoint", "soft", "hard", "stop"};
  return k_names.at(static_cast<std::size_t>(level));
}

std::string describe_tokens(std::int64_t tokens) {
  return tokens < 1000 ? std::to_string(tokens) : fmt::format("{}K", tokens / 1000);
}

}  // namespace belay
