#include "guards/ladder.hpp"

#include "support.hpp"

namespace belay {
namespace {

RC_GTEST_PROP(Ladder, TheFirstStepAndAnyHandoffComeBeforeCompaction, ()) {
  const ContextFacts context{.compacts_at = *rc::gen::inRange<std::int64_t>(10'000, 2'000'000)};
  std::int64_t previous = 0;
  for (const Step& step : brake_ladder({}, context)) {
    RC_ASSERT(step.tokens > std::exchange(previous, step.tokens));
    RC_ASSERT(step.tokens < context.compacts_at || step.level == Level::stop);
  }
}

}  // namespace
}  // namespace belay
