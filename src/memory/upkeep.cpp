#include "memory/upkeep.hpp"

#include "memory/scope.hpp"
#include "memory/vector_upkeep.hpp"
#include "state/locations.hpp"
#include "state/notices.hpp"
#include "util/file.hpp"

namespace belay::memory {

Finished pick_up_in_hook(const Project& project) {
  auto store = Store::open(project, Store::Caller::hook);
  return {.status = store && pick_up_shared(*store, project) ? 0 : 1};
}

Finished reindex_detached(const Project& project) {
  if (!is_first_time(fmt::format("reindex {}", now() / k_hour)).value_or(false)) return {};
  run_detached([&] {
    const auto slot = File::lock(state_folder() + "/reindex.lock", 0600, 5);
    auto store = Store::open(project, Store::Caller::command);
    if (slot && store && store->needs_reindex().value_or(false)) std::ignore = store->reindex();
  });
  return {};
}

bool needs_embedding(const Project& project) {
  return has_stale_vectors(scope_of(project));
}

Result<> embed_records(const Project& project) {
  Database database(scope_of(project), Store::Caller::command);
  return refresh_vectors(database, k_minute);
}

Finished embed_detached(const Project& project) {
  if (is_first_time(fmt::format("embed {} {}", project.id, now() / k_minute)).value_or(false)) {
    run_detached([&] { std::ignore = embed_records(project); });
  }
  return {};
}

}  // namespace belay::memory
