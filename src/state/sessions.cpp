#include "state/sessions.hpp"

#include "state/locations.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

void remove_older_than(const std::string& folder, Time age) {
  const Time cutoff = now() - age;
  for (const std::string& path : list_folder(folder)) {
    const auto info = file_info(path);
    if (info && info->modified() < cutoff) remove_tree(path);
  }
}

}  // namespace

std::string session_file(std::string_view session) {
  const bool is_safe_name = session.size() <= 64 &&
                            std::all_of(session.begin(), session.end(),
                                        [](char c) { return is_alnum(c) || c == '-' || c == '_'; });
  return fmt::format("{}/sessions/{}.json", state_folder(),
                     is_safe_name ? std::string(session) : fingerprint(session));
}

std::vector<StoredSession> recent_sessions(Time age) {
  std::vector<StoredSession> recent;
  for (const std::string& path : list_folder(state_folder() + "/sessions")) {
    const auto info = file_info(path);
    if (!path.ends_with(".json") || !info || now() - info->modified() > age) continue;
    auto session = LockedSession::open(path);
    if (!session || (*session)->facts.root.empty()) continue;
    const std::string_view name = name_of(path);
    recent.push_back({std::string(name.substr(0, name.rfind('.'))), info->modified(), **session});
  }
  std::sort(recent.begin(), recent.end(),
            [](auto& a, auto& b) { return a.active_at > b.active_at; });
  return recent;
}

std::vector<StoredSession> live_sessions(const Project& project, Time age) {
  std::vector<StoredSession> live = recent_sessions(age);
  std::erase_if(live, [&](const StoredSession& session) {
    return session.state.ended ||
           find_project(session.state.facts.root).location != project.location;
  });
  return live;
}

void prune_state() {
  const std::string state = state_folder();
  const std::string today = fmt::format("{}/notices/pruned-{}", state, now() / k_day);
  if (!create_marker(today).value_or(false)) return;
  remove_older_than(state + "/sessions", 30 * k_day);
  remove_older_than(state + "/loops", 30 * k_day);
  remove_older_than(state + "/configs", k_day);
  remove_older_than(state + "/edits", 2 * k_day);
  remove_older_than(state + "/notices", 7 * k_day);
  remove_older_than(state + "/lint/sessions", 2 * k_day);
  remove_older_than(state + "/lint/tools", 7 * k_day);
  remove_older_than(state + "/model-prompts", 8 * k_day);
  remove_older_than(state + "/launch", 7 * k_day);
}

}  // namespace belay
