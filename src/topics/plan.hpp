// A Markdown checklist that a loop works through.
#pragma once

#include "core/loop.hpp"
#include "core/project.hpp"
#include "util/result.hpp"

namespace belay {

/// In the session's own worktree, if the plan lies in the repository and that has a copy.
std::string plan_file(const Project& project, const Loop& loop);

/// The unchecked items. A plan that is missing or has no checklist is an error.
Result<Strings> open_plan_items(const std::string& path);

/// What is left once the first of `pending` has passed. The plan is read again, since the user may
/// have changed it, but a tick that belay did not make finishes nothing.
Strings remaining_items(const std::string& path, const Strings& pending);

/// Ticks the first unchecked item with this text.
Result<> tick_plan_item(const std::string& path, std::string_view text);

}  // namespace belay
