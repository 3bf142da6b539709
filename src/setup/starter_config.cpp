#include "setup/starter_config.hpp"

#include <fmt/format.h>

namespace belay {
namespace {

constexpr std::string_view k_shared_places = R"(
[topic]
inbox = "INBOX.md"       # `park: idea` adds a line here

[brake]
notes = "docs/handoffs"  # a session that has grown too long hands over through a note here
)";

constexpr std::string_view k_private_places =
    "# The inbox and handoff notes stay with belay's data, out of the tree.\n";

// Words of any day's work, such as "add", "test" and "commit", are left out: two hits can block.
constexpr std::string_view k_template =
    R"(# belay's settings for this repository. They count once you have run `belay allow`.
{places}
# `belay start WORDS` picks a profile by its keywords: add your project's own. A prompt with two
# keywords of another profile is blocked, unless that one is `adjacent` or this one is `open`.
# A read-only or small-model profile applies only to a task that clearly asks for it.
# `model` is "strongest", "middle" or "small" on either host, or the name of one host's model.

# The strongest model, where a wrong answer costs more than the tokens.
[profiles.fix]
keywords = ["fix", "bug", "crash", "broken", "regression", "stack trace", "flaky", "debug"]
hint = "Reproduce the fault before you fix it."
adjacent = ["feature", "review", "ask", "chore"]
{host}model = "strongest"
effort = "high"

[profiles.feature]
keywords = ["feature", "implement", "add support", "new endpoint", "new page", "user story"]
adjacent = ["fix", "plan", "review", "ask", "chore"]
{host}model = "strongest"
effort = "medium"

[profiles.plan]
keywords = ["plan", "design", "architecture", "roadmap", "proposal", "brainstorm", "trade-off"]
open = true
read_only = true
{host}model = "strongest"
effort = "high"

[profiles.review]
keywords = ["review", "audit", "pull request", "critique", "second opinion"]
adjacent = ["fix", "feature", "plan", "ask", "chore"]
read_only = true
{host}model = "strongest"
effort = "high"

# Work in which MCP servers fill the context with long results.
[profiles.tracker]
keywords = ["ticket", "backlog", "triage", "sprint", "jira", "milestone", "web search"]
adjacent = ["plan", "review", "ask"]
# mcp = ["github", "playwright"]  # only these load; `mcp = []` spares another profile all of them
# model = "middle"
{host}effort = "medium"

# A small model, for questions and mechanical edits.
[profiles.ask]
keywords = ["explain", "question", "summarise", "summarize", "overview", "walk me through"]
adjacent = ["fix", "feature", "plan", "review", "chore"]
{host}model = "small"

[profiles.chore]
keywords = ["rename", "typo", "reformat", "lint", "bump", "changelog", "tidy", "clean up"]
adjacent = ["fix", "review", "ask"]
{host}model = "small"
)";

}  // namespace

std::string starter_config(const Host& host, bool is_private) {
  return fmt::format(fmt::runtime(k_template),
                     fmt::arg("places", is_private ? k_private_places : k_shared_places),
                     fmt::arg("host", is_private ? fmt::format("host = \"{}\"\n", host.name) : ""));
}

}  // namespace belay
