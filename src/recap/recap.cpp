#include "recap/recap.hpp"

#include "memory/frame.hpp"
#include "recap/outline.hpp"
#include "recap/summary.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::string_view k_summary_label = "Summary: ";

Outline outline_for(const RecapSubject& subject) {
  const Facts& facts = subject.session.facts;
  Outline outline = outline_of(facts.transcript, *find_host(facts.host).value_or(&default_host()),
                               subject.project);
  if (!subject.reply.empty()) outline.last_reply = subject.reply;
  // A subagent's edits, and the very latest, are not in the transcript.
  for (const std::string& path : facts.edited) {
    const std::string file = relative_to(path, subject.project.root);
    if (is_within(path, subject.project.root) && !is_in(file, outline.files))
      outline.files.push_back(file);
  }
  return outline;
}

memory::Record record_for(const RecapSubject& subject, const Outline& outline,
                          std::int64_t progress) {
  const Facts& facts = subject.session.facts;
  return {.slug = "session-" + fingerprint(subject.id).substr(4),
          .kind = "session",
          .title = outline.goal.empty() ? "A session on " + format_time(facts.started)
                                        : shorten(outline.goal, 80),
          .body = outline.text(),
          .origin = memory::Origin::derived,
          .author = facts.host,
          .session = subject.id,
          .profile = subject.session.purpose.profile,
          .branch = current_branch(subject.project),
          .progress = progress};
}

}  // namespace

std::int64_t progress_of(const Facts& facts) {
  return file_info(facts.transcript).value_or(FileInfo()).size + facts.tick + facts.turn.number;
}

Result<std::string> write_recap(const RecapSubject& subject, memory::Store::Caller caller) {
  const std::int64_t progress = progress_of(subject.session.facts);
  const Outline outline = outline_for(subject);
  if (outline.goal.empty() && outline.files.empty() && outline.setbacks.empty()) return "";
  memory::Record record = record_for(subject, outline, progress);
  auto store = memory::Store::open(subject.project, caller);
  if (!store) return pass_on(store);
  if (const auto earlier = store->get(record.slug);
      earlier && *earlier && (*earlier)->body.starts_with(k_summary_label)) {
    record.body.insert(0, (*earlier)->body.substr(0, (*earlier)->body.find('\n') + 1));
  }
  return store->publish_recap(record).map([&](bool) { return record.body; });
}

Result<std::string> write_summary(const RecapSubject& subject, const RecapConfig& config) {
  memory::Record record;
  auto summary = summarise(config, [&] {
    const std::int64_t progress = progress_of(subject.session.facts);
    const Outline outline = outline_for(subject);
    record = record_for(subject, outline, progress);
    return memory::without_our_text(outline.conversation) + "\n\n" + record.body;
  });
  if (!summary) return summary;
  record.body =
      fmt::format("{}{}\n{}", k_summary_label, clean_excerpt(*summary, 2000), record.body);
  auto store = memory::Store::open(subject.project, memory::Store::Caller::command);
  if (!store) return pass_on(store);
  return store->publish_recap(record).map([&](bool) { return record.body; });
}

}  // namespace belay
