#include "memory/description.hpp"

#include "memory/frame.hpp"

namespace belay::memory {
namespace {

std::string describe_extras(const Record& record) {
  std::string text;
  if (!record.tags.empty()) text = "Tags: " + join(record.tags, ", ");
  if (!record.match.empty())
    append_part(text, fmt::format("Rule: {} {}", record.action, record.match));
  if (record.expires != 0) append_part(text, "Expires: " + format_time(record.expires));
  return text;
}

}  // namespace

std::vector<Record> records_of(std::vector<Hit> hits) {
  std::vector<Record> records;
  records.reserve(hits.size());
  for (Hit& hit : hits) records.push_back(std::move(hit.record));
  return records;
}

std::string_view origin_name(Origin origin) {
  return split(k_origin_names)[static_cast<std::size_t>(origin)];
}

std::string describe_standing(const Record& record) {
  return fmt::format("{}, {}, {}, origin {}, strength {:.2f}{}{}{}", record.kind,
                     record.global ? "all projects" : "this project",
                     record.trusted ? "approved" : "unapproved", origin_name(record.origin),
                     strength_now(record), record.pinned ? ", pinned" : "",
                     is_archived(record) ? ", archived" : "",
                     record.has_proposal ? ", an edit waits for review" : "");
}

std::string describe_text(const Record& record) {
  std::string text = fmt::format("Title: {}\nKind: {}", record.title, record.kind);
  append_part(text, describe_extras(record));
  append_part(text, record.body, "\n\n");
  return text + "\n";
}

std::string describe_history(const std::vector<Change>& changes) {
  std::string text;
  const Change* before = nullptr;
  for (const Change& change : changes) {
    std::string line =
        fmt::format("{} {}", format_time(change.time, "%Y-%m-%d %H:%M"), change.what);
    append_part(line, change.actor, " by ");
    append_part(line, change.reason, ": ");
    if (before == nullptr || before->title != change.title || before->body != change.body) {
      append_part(line, replace_all(change.title + "\n" + change.body, "\n", "\n    "), "\n    ");
    }
    append_part(text, line);
    before = &change;
  }
  return text;
}

std::string present_in_full(Record record, std::size_t max_body_bytes) {
  if (record.body.size() > max_body_bytes) {
    record.body = fmt::format("{}\n(Cut here. `belay memory show {}` prints all of it.)",
                              head_of(record.body, max_body_bytes), record.slug);
  }
  append_part(record.body, shorten(describe_extras(record), 1000));
  append_part(record.body, fmt::format("({})", describe_standing(record)));
  return present(record, std::string::npos);
}

std::string present_titles(const std::vector<Record>& records) {
  std::string text;
  std::string unapproved;
  const auto close_frame = [&] {
    if (!unapproved.empty()) append_part(text, framed(unapproved));
    unapproved.clear();
  };
  for (const Record& record : records) {
    const std::string title = shorten(one_line(record.title), 160);
    if (record.trusted) {
      close_frame();
      append_part(
          text,
          present({.slug = record.slug, .title = title, .body = record.kind, .trusted = true}));
    } else {
      append_part(unapproved, fmt::format("[{}] {} ({})", record.slug, title, record.kind));
    }
  }
  close_frame();
  return text;
}

}  // namespace belay::memory
