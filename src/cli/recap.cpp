#include "recap/recap.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "hosts/host.hpp"
#include "memory/frame.hpp"
#include "recap/summary.hpp"
#include "state/owner.hpp"
#include "state/project_identity.hpp"
#include "state/sessions.hpp"

namespace belay {
namespace {

Result<> recap(const Arguments& arguments) {
  const Project project = project_here();
  const auto config = checked_config(project);
  if (!config) return pass_on(config);
  std::string id = arguments.has("--session") ? arguments.value("--session")
                                              : std::string(session_of_this_shell());
  for (const StoredSession& recent :
       id.empty() ? recent_sessions(30 * k_day) : std::vector<StoredSession>()) {
    if (id.empty() && find_project(recent.state.facts.root).location == project.location)
      id = recent.id;
  }
  const auto session = load_record<Session>(session_file(id));
  if (!session || find_project(session->facts.root).location != project.location) {
    return fail(
        "belay has seen no such session in this project. `belay status` shows whether its hooks "
        "run");
  }
  const RecapSubject subject{open_project(session->facts.root), id, *session};
  auto text = write_recap(subject, memory::Store::Caller::command);
  if (!text) return pass_on(text);
  if (text->empty()) return fail("nothing has happened in that session yet");
  if (config->recap.summariser != "none") {
    const auto summary = claim_summary(config->recap, id, true).and_then([&] {
      return write_summary(subject, config->recap);
    });
    if (summary) text = summary;
    warn(summary ? fmt::format("summary {} of {} today, billed to your {} login", summaries_today(),
                               config->recap.daily_cap, config->recap.summariser)
                 : "no summary: " + summary.error().message);
  }
  print_line("{}", is_agent_shell() ? memory::framed(*text) : made_visible(*text));
  return {};
}

}  // namespace

Command recap_command() {
  return {.name = "recap",
          .summary = "Write and show the recap of the latest session here",
          .example = "belay recap",
          .options = {{"--session", "ID", "Another session of this project"}},
          .run = recap};
}

}  // namespace belay
