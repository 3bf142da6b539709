#include "state/loops.hpp"

#include <random>

#include "state/locations.hpp"
#include "state/redact.hpp"

namespace belay {

std::string loop_file(std::string_view id) {
  const bool is_id = std::all_of(id.begin(), id.end(), is_alnum);
  return fmt::format("{}/loops/{}.json", state_folder(), is_id ? std::string(id) : fingerprint(id));
}

Loop new_loop(const Project& project, const Config& config, std::string_view task) {
  constexpr std::size_t k_longest_task = 4000;
  const Time time = now();
  return {.id = fingerprint(fmt::format("{} {}", time, std::random_device()())).substr(8),
          .project = project.id,
          .task = shorten(redact(head_of(task, 3 * k_longest_task)), k_longest_task),
          .max_rounds = config.loop.max_rounds,
          .started = time,
          .active_at = time};
}

Result<> give_loop(Loop loop, std::string_view session_id, std::string& sessions_loop) {
  loop.session = session_id;
  loop.status = LoopStatus::active;
  if (auto saved = store_loop(loop); !saved) return saved;
  const std::string replaced = std::exchange(sessions_loop, loop.id);
  if (replaced.empty() || !exists(loop_file(replaced))) return {};
  auto old = LockedLoop::open(loop_file(replaced));
  if (!old || (*old)->session != session_id || (*old)->status == LoopStatus::ended) return {};
  (*old)->finish(LoopEnd::cancelled, "a new loop replaced it");
  return save_loop(*old);
}

Result<> save_loop(LockedLoop& loop) {
  if (loop->status == LoopStatus::ended) loop->until = redact(loop->until);
  return loop.save();
}

Result<> store_loop(const Loop& loop) {
  auto locked = LockedLoop::open(loop_file(loop.id));
  if (!locked) return pass_on(locked);
  **locked = loop;
  return save_loop(*locked);
}

Result<Loop> update_loop(std::string_view id, const std::function<void(Loop&)>& change) {
  auto locked = LockedLoop::open(loop_file(id));
  if (!locked) return pass_on(locked);
  Loop& loop = **locked;
  if (loop.id != id) return fail("the loop's state in {} is gone or damaged", loop_file(id));
  if (loop.status != LoopStatus::ended) change(loop);
  return save_loop(*locked).map([&] { return loop; });
}

std::vector<Loop> all_loops() {
  std::vector<Loop> loops;
  for (const std::string& path : list_folder(state_folder() + "/loops")) {
    if (!path.ends_with(".json")) continue;
    // Locked, so that a hook's write is never seen halfway.
    if (auto loop = LockedLoop::open(path); loop && !(*loop)->id.empty()) loops.push_back(**loop);
  }
  std::sort(loops.begin(), loops.end(),
            [](const Loop& a, const Loop& b) { return a.started > b.started; });
  return loops;
}

}  // namespace belay
