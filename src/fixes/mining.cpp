#include "fixes/mining.hpp"

#include "fixes/book.hpp"
#include "fixes/tracker.hpp"
#include "hosts/protocol.hpp"
#include "state/project_identity.hpp"
#include "state/session_project.hpp"
#include "util/paths.hpp"

namespace belay::fixes {
namespace {

struct PastAttempt {
  Time time = 0;
  Project project;
  FixAttempt attempt;
};

void read_attempts(const TranscriptFile& transcript, const File& file,
                   std::vector<PastAttempt>& attempts, Mined& mined) {
  const auto reader = transcript.host->protocol().transcript_reader();
  std::vector<OpenFailure> open;
  Project project;
  std::string folder;
  reader->read(file, 0, file.size(), [&](const Event& seen) {
    if (!seen.folder.starts_with('/')) return;
    if (seen.folder != folder) follow_past_directory(project, folder = seen.folder);
    if (seen.kind != EventKind::after_tool) return;
    Event event = seen;
    if (event.session.empty()) event.session = name_of(transcript.path);
    const bool is_shell = event.tool.kind == ToolKind::shell;
    if (is_shell && event.tool.outcome == Outcome::failed) ++mined.failed_commands;
    const auto script = is_shell ? shell::parse(event.tool.command, folder) : shell::Script();
    for (FixAttempt& attempt : observe(open, event, script, project.root).attempts)
      attempts.push_back({event.time, identify_project(project), std::move(attempt)});
  });
  mined.broken_lines += reader->skipped;
}

}  // namespace

Result<Mined> mine_transcripts(const std::vector<TranscriptFile>& files) {
  Mined mined;
  std::vector<PastAttempt> attempts;
  for (const TranscriptFile& transcript : files) {
    const auto file = File::open_to_read(transcript.path);
    if (!file) mined.skipped.push_back(file.error().message);
    if (file && *file) read_attempts(transcript, **file, attempts, mined);
  }
  // Those that passed come first, so that every other finds the fix that it counts against.
  std::ranges::stable_sort(attempts, {}, [](const PastAttempt& past) {
    return std::tuple(past.attempt.proof.empty(), steps_to_keep(past.attempt).empty(), past.time);
  });
  for (const auto& [time, project, attempt] : attempts) {
    auto store = memory::Store::open(project, memory::Store::Caller::command);
    const auto entered = store ? enter_attempt(*store, attempt) : pass_on(store);
    if (!entered) return pass_on(entered);
    if (entered->as == Entered::As::counted) ++mined.counted;
    if (entered->as == Entered::As::drafted)
      mined.drafts.push_back({project.main_root, entered->slug});
  }
  return mined;
}

}  // namespace belay::fixes
