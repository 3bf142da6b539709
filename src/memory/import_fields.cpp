#include <cstdlib>

#include "memory/import_formats.hpp"
#include "memory/slug.hpp"

namespace belay::memory {
namespace {

constexpr std::int64_t k_year_3000_in_seconds = 32'503'680'000;

std::int64_t number_in(const Fields& fields, std::string_view names) {
  return std::clamp<std::int64_t>(to_integer(fields.first_of(names)).value_or(0), 0,
                                  k_year_3000_in_seconds * k_second);
}

/// belay's own field is in milliseconds, skillmem's in seconds.
Time time_in(const Fields& fields, std::string_view ours, std::string_view skillmems) {
  const Time time = number_in(fields, ours);
  return time != 0 ? time
                   : std::min(number_in(fields, skillmems), k_year_3000_in_seconds) * k_second;
}

void take_standing(Record& record, const Fields& fields) {
  record.created = std::min(now(), time_in(fields, "created", "created_at"));
  record.updated = std::min(now(), time_in(fields, "updated", "updated_at"));
  // Age that was counted elsewhere must not archive a record on arrival.
  record.last_used =
      fields.values.contains("last_used") ? std::min(now(), number_in(fields, "last_used")) : now();
  record.expires = time_in(fields, "expires", "freshness_until");
  if (fields.first_of("lifecycle") == "archived")
    record.expires = std::max<Time>(record.updated, 1);
  record.pinned = is_listed(lower_ascii(fields.first_of("pinned")), "true 1");
  record.successes = number_in(fields, "successes confirmed_count");
  record.failures = number_in(fields, "failures failure_count");
  if (const double strength = std::strtod(fields.first_of("strength").c_str(), nullptr);
      strength > 0) {
    record.strength = strength;
  }
}

}  // namespace

std::string Fields::first_of(std::string_view names) const {
  for (const std::string_view name : split(names)) {
    if (const auto found = values.find(name); found != values.end() && !found->second.empty())
      return found->second;
  }
  return "";
}

Record record_from_fields(const Fields& fields) {
  Record record{
      .slug = fields.first_of("slug"),
      .title = fields.first_of("title description name"),
      .body = fields.first_of("body"),
      .tags = fields.tags,
      .match = fields.first_of("match"),
      .action = fields.first_of("action"),
      .global = fields.first_of("scope") == "global",
      .author = fields.first_of("author agent"),
      .session = fields.first_of("session originSessionId origin_session_id source_session"),
      .profile = fields.first_of("profile"),
      .branch = fields.first_of("branch")};
  record.slug = record.slug.empty() ? slug_of_title(record.title) : slug_of_name(record.slug);

  const std::string kind = lower_ascii(fields.first_of("kind type"));
  if (is_listed(kind, k_kinds)) {
    record.kind = kind;
  } else if (!kind.empty()) {
    record.kind = kind == "document" ? "reference" : "note";
    record.tags.push_back(kind);
  } else if (!skill_part(record.body, "steps").empty()) {
    record.kind = "skill";
  }
  // Another tool's project is a label, and names no repository.
  if (const std::string project = fields.first_of("project"); !project.empty())
    record.tags.push_back("project:" + project);
  take_standing(record, fields);
  return record;
}

}  // namespace belay::memory
