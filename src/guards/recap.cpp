#include "guards/recap.hpp"

#include "recap/recap.hpp"
#include "recap/summary.hpp"
#include "state/journal.hpp"

namespace belay {
namespace {

Finished write(const RecapSubject& subject, const RecapConfig& config, bool is_last) {
  const auto written = write_recap(subject, memory::Store::Caller::hook);
  if (!written) return {.status = 1, .output = written.error().message};
  if (config.summariser == "none" || written->empty()) return {};
  if (const auto claimed = claim_summary(config, subject.id, is_last); !claimed)
    return {.output = claimed.error().message};
  // A model takes longer than a host waits at the end of a session.
  run_detached([&] {
    const auto summary = write_summary(subject, config);
    std::ignore = append_to_journal({.time = now(),
                                     .project = subject.project.id,
                                     .session = subject.id,
                                     .host = config.summariser,
                                     .event = "summary",
                                     .guard = "recap",
                                     .decision = summary ? "noted" : "error",
                                     .reason = summary ? "a model summarised the session"
                                                       : "no summary: " + summary.error().message,
                                     .way_out = "`[recap] summariser = \"none\"`"});
  });
  return {};
}

}  // namespace

bool recap_watches(const Event& event) {
  return event.is_main_agent() &&
         (event.kind == EventKind::stop || event.kind == EventKind::before_compaction ||
          event.kind == EventKind::session_end);
}

Verdict judge_recap(const Situation& now, const Session& session, RecapState& state) {
  Request request{.process = {{"recap"}}};
  if (const Finished* finished = now.result_of(request)) {
    if (!finished->succeeded()) state = {};
    return {.skipped = finished->output};
  }
  const RecapConfig& config = now.config.recap;
  if (now.event.kind == EventKind::stop &&
      now.event.time - state.time < config.interval * k_second) {
    return {.skipped = "the last recap is recent"};
  }
  const std::int64_t progress = progress_of(now.facts);
  if (progress == state.progress) return {.skipped = "nothing has happened since the last recap"};
  state = {now.event.time, progress};
  request.task = [subject = RecapSubject{now.project, now.event.session, session, now.event.reply},
                  &config, is_last = now.event.kind == EventKind::session_end] {
    return write(subject, config, is_last);
  };
  return {.request = request};
}

}  // namespace belay
