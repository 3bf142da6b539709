#include "cli/command.hpp"
#include "cli/output.hpp"
#include "state/config_loader.hpp"
#include "state/locations.hpp"
#include "state/owner.hpp"

namespace belay {
namespace {

void show(const std::string& path, const std::string& text, const std::string& allowed) {
  if (text.empty() && allowed.empty()) return;
  const std::string_view state = text.empty()      ? " (removed)"
                                 : text == allowed ? " (unchanged)"
                                 : allowed.empty() ? ""
                                                   : " (changed)";
  print_line("{}{}", styled(Style::bold, path), state);
  if (text != allowed) print_line("{}\n", made_visible(trim(without_bom(text))));
}

Result<> allow(const Arguments& arguments) {
  if (auto owner = require_owner("belay allow"); !owner) return owner;
  const Project project = project_here();
  if (arguments.has("--revoke")) {
    return revoke_allowed_copy(project).map(
        [&] { print_line("{} is no longer allowed.", project.main_root); });
  }
  const auto current = read_repository_config(project);
  if (!current) return pass_on(current);
  if (const auto config = checked_config(preview_config(project, *current)); !config)
    return pass_on(config);
  const auto allowed = allowed_copy(project);
  if (allowed == *current) {
    print_line("{} is already allowed as it stands.", project.main_root);
    return {};
  }
  const RepositoryConfig before = allowed.value_or(RepositoryConfig());
  show(shared_config_file(project), current->shared, before.shared);
  show(private_config_file(project), current->kept_private, before.kept_private);
  if (!arguments.has("--yes") &&
      !confirm(
          "An allowed repository can run programs as you and loosen belay's rules. Allow it?")) {
    return fail("nothing was allowed");
  }
  return allow_copy(project, *current).map([&] { print_line("Allowed {}.", project.main_root); });
}

}  // namespace

Command allow_command() {
  return {.name = "allow",
          .summary = "Let this repository's config count, as it stands now",
          .example = "belay allow",
          .options = {{"--yes", "", "Do not ask"}, {"--revoke", "", "Take the approval back"}},
          .run = allow};
}

}  // namespace belay
