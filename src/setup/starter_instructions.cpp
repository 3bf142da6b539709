#include "setup/starter_instructions.hpp"

#include "hosts/inventory.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

// The prompts are comments, so that a file left unfilled tells the agent nothing false.
constexpr std::string_view k_sections = R"(
<!-- The agent reads this with every request. Keep to what the code cannot tell it. -->

## Quick start

<!-- The commands that install, build, run one test, run all tests and lint. -->

## Architecture

<!-- The main folders, the job of each, and what may depend on what. -->

## Style

<!-- Conventions that no formatter or linter enforces, and one file that shows them well. -->

## Prohibitions

<!-- One on each line, as in "Never edit `vendor/`." `belay audit` gives the rule that binds it. -->
)";

}  // namespace

std::optional<FileChange> starter_instructions(const Host& host, const Project& project) {
  const Inventory inventory = host.inventory(project);
  for (const std::string& path : inventory.instruction_files) {
    if (is_within(path, project.root) && exists(path)) return std::nullopt;
  }
  return FileChange{.path = path_from(project.root, inventory.instruction_name),
                    .after = fmt::format("# {}\n{}", name_of(project.main_root), k_sections),
                    .mode_if_new = 0666U};
}

}  // namespace belay
