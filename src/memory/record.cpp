#include "memory/record.hpp"

#include <fmt/core.h>

#include <cmath>

#include "util/terminal.hpp"

namespace belay::memory {
namespace {

constexpr Time k_half_life = 90 * k_day;
constexpr double k_faded = 0.1;
constexpr std::size_t k_max_slug_bytes = 200;

Time idle_time(const Record& record) {
  const Time touched = std::max({record.created, record.updated, record.last_used});
  return touched == 0 ? 0 : std::max<Time>(0, now() - touched);
}

/// Where the line that starts with a part's label is.
std::size_t find_part(std::string_view body, std::string_view name) {
  const std::string label = fmt::format("\n**{}:**", name);
  if (body.starts_with(std::string_view(label).substr(1))) return 0;
  const std::size_t at = body.find(label);
  return at == std::string_view::npos ? at : at + 1;
}

}  // namespace

double strength_now(const Record& record) {
  if (record.pinned) return record.strength;
  return record.strength * std::exp2(-static_cast<double>(idle_time(record)) / k_half_life);
}

bool is_archived(const Record& record) {
  if (record.expires != 0 && record.expires <= now()) return true;
  // A rule that is obeyed leaves no sign of use.
  const bool is_rule =
      record.trusted && (is_listed(record.kind, k_rule_kinds) || !record.match.empty());
  return !is_rule && !record.pinned && idle_time(record) > k_half_life &&
         strength_now(record) < k_faded;
}

bool is_valid_slug(std::string_view slug) {
  if (slug.empty() || slug.size() > k_max_slug_bytes || slug != one_line(trim(slug)) ||
      slug != made_visible(slug) || contains(slug, "\\")) {
    return false;
  }
  const std::string path = fmt::format("/{}/", slug);
  return !contains(path, "//") && !contains(path, "/./") && !contains(path, "/../");
}

Strings links_of(const Record& record) {
  Strings links;
  const std::string_view body = record.body;
  for (auto at = body.find("[["); at != std::string_view::npos; at = body.find("[[", at + 1)) {
    const std::string_view rest = body.substr(at + 2, k_max_slug_bytes + 2);
    const std::string_view slug = rest.substr(0, rest.find_first_of("[] "));
    if (rest.substr(slug.size()).starts_with("]]") && is_valid_slug(slug) && !is_in(slug, links)) {
      links.emplace_back(slug);
    }
  }
  return links;
}

std::string skill_body(std::string_view trigger, std::string_view steps, std::string_view outcome,
                       std::string_view lessons) {
  std::string body = fmt::format("**trigger:** {}\n**steps:** {}\n**outcome:** {}", trim(trigger),
                                 trim(steps), trim(outcome));
  if (!trim(lessons).empty()) body += fmt::format("\n**lessons:** {}", trim(lessons));
  return body;
}

std::string skill_part(std::string_view body, std::string_view name) {
  const std::size_t start = find_part(body, name);
  if (start == std::string_view::npos) return {};
  std::string_view part = body.substr(start + name.size() + std::string_view("**:**").size());
  for (const std::string_view next : {"trigger", "steps", "outcome", "lessons"}) {
    part = part.substr(0, find_part(part, next));
  }
  return std::string(trim(part));
}

}  // namespace belay::memory
