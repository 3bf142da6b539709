#include "state/pauses.hpp"

#include "state/locations.hpp"
#include "state/stored_record.hpp"

namespace belay {
namespace {

struct Pause {
  Strings guards;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("guards", guards);
  }
};

std::string pause_file(const Project& project) {
  return project_folder(project) + "/paused.json";
}

}  // namespace

Strings paused_guards(const Project& project) {
  return load_record<Pause>(pause_file(project)).value_or(Pause()).guards;
}

bool is_guard_paused(std::string_view guard, const Strings& paused) {
  return is_in(guard, paused) || is_in(k_all_guards, paused);
}

Result<> set_paused_guards(const Project& project, const Strings& guards) {
  if (guards.empty()) return remove_path(pause_file(project));
  return save_record(pause_file(project), Pause{guards});
}

}  // namespace belay
