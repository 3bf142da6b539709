#pragma once

#include <cstdint>
#include <string>

#include "util/clock.hpp"
#include "util/strings.hpp"

namespace belay::memory {

constexpr std::size_t k_max_record_bytes = std::size_t{1024} * 1024;
constexpr std::string_view k_kinds = "skill feedback user project reference note session";
/// The kinds whose approved records are rules.
constexpr std::string_view k_rule_kinds = "feedback user";

enum class Origin : std::uint8_t { owner, agent, imported, derived };
/// In the order of `Origin`.
constexpr std::string_view k_origin_names = "owner agent imported derived";

struct Record {
  std::int64_t id = 0;
  /// Unique in its scope. A project's record hides a global one of the same slug, unless only the
  /// global one is approved.
  std::string slug;
  std::string kind = "note";
  std::string title;
  /// May name other records as `[[slug]]`.
  std::string body;
  Strings tags;
  /// A permission pattern and deny, ask, allow or remind. They bind once the record is approved.
  std::string match;
  std::string action;

  /// Otherwise it belongs to the store's project.
  bool global = false;
  Origin origin = Origin::agent;
  std::string author;
  std::string session;
  /// Of the session that a recap describes, and how much of that session it has seen.
  std::string profile;
  std::string branch;
  std::int64_t progress = 0;

  /// 0 when written: now. `expires` of 0 is never.
  Time created = 0;
  Time updated = 0;
  Time expires = 0;
  Time last_used = 0;
  bool pinned = false;
  std::int64_t successes = 0;
  std::int64_t failures = 0;
  /// As last stored. See `strength_now`.
  double strength = 1;

  // The store sets the rest, whatever it is given.
  bool trusted = false;
  bool forgotten = false;
  /// An agent's edit of this approved record waits for review.
  bool has_proposal = false;
  /// Which of the files and functions that it cites are gone or have changed. Not set in a listing,
  /// other than for review.
  std::string outdated;
};

/// Fades with disuse, unless the record is pinned.
double strength_now(const Record& record);
/// Faded away or expired: kept, and found only by its slug or when archived ones are asked for.
bool is_archived(const Record& record);

/// A procedure that belay drafted from a real fix. It is found by its error.
inline bool is_fix(const Record& record) {
  return record.origin == Origin::derived && record.kind == "skill";
}

/// Slugs become file names, so none can lead out of a folder. A `/` between two parts is allowed.
bool is_valid_slug(std::string_view slug);

Strings links_of(const Record& record);

/// A skill's body, in the layout that skillmem uses too. `lessons` may be empty.
std::string skill_body(std::string_view trigger, std::string_view steps, std::string_view outcome,
                       std::string_view lessons);
/// "trigger", "steps", "outcome" or "lessons"; empty if the body has no such part.
std::string skill_part(std::string_view body, std::string_view name);

}  // namespace belay::memory
