#include "guards/park.hpp"

#include "state/locations.hpp"
#include "state/redact.hpp"
#include "topics/inbox.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

Verdict tell_model_of_inbox(const Situation& now) {
  const auto inbox = inbox_file(now.config, now.project);
  // A resumed session still has what it was told.
  if (now.event.start == StartKind::resumed || !inbox ||
      (now.config.topic.inbox.empty() && !exists(*inbox))) {
    return {};
  }
  return {.to_model = fmt::format(
              "This project has an inbox for side ideas ({}). When you notice something outside "
              "this session's purpose, do not work on it: park it with `belay inbox add \"IDEA\"`.",
              relative_to(*inbox, now.project.root))};
}

Verdict park(const Situation& now) {
  if (now.directive.text.empty()) {
    return {.action = Action::block,
            .reason =
                fmt::format("belay: nothing to park. Write the idea after it: {} cache the tokens",
                            now.config.topic.park_prefix)};
  }
  const std::string inbox =
      relative_to(inbox_file(now.config, now.project).value_or(""), now.project.root);
  const std::string_view last_edited =
      now.facts.edited.empty() ? std::string_view() : now.facts.edited.back();
  std::string parked =
      fmt::format("belay: parked in {}.", now.config.topic.inbox.empty() ? "the inbox" : inbox);
  append_part(parked, format_redaction_notice(count_secrets(now.directive.text)), " ");
  Verdict verdict{.why = "parked an idea in " + inbox,
                  .way_out = "`belay inbox done N` takes it off the list",
                  .effects = {describe_idea(now.directive.text, now.config, now.project,
                                            now.purpose.profile, last_edited)}};
  if (now.event.prompt_kind == PromptKind::park_command) {
    verdict.action = Action::block;
    verdict.reason = parked;
  } else {
    verdict.to_user = parked;
    verdict.to_model =
        "belay has saved this idea for later. Do not act on it, discuss it or write it down. Carry "
        "on with what you were doing; if nothing is in progress, reply only \"Parked.\"";
  }
  return verdict;
}

}  // namespace

bool park_watches(const Event& event) {
  return event.kind == EventKind::prompt || event.kind == EventKind::session_start;
}

Verdict judge_park(const Situation& now) {
  if (now.event.kind == EventKind::session_start) return tell_model_of_inbox(now);
  return now.directive.is(DirectiveKind::park) ? park(now) : Verdict();
}

}  // namespace belay
