#include "memory/admission.hpp"

#include <cmath>

#include "core/rule_pattern.hpp"
#include "memory/terms.hpp"
#include "state/redact.hpp"

namespace belay::memory {
namespace {

Result<> check_rule(const Record& record) {
  if (record.match.empty() && record.action.empty()) return {};
  if (record.match.empty() || !is_listed(record.action, "deny ask allow remind")) {
    return fail("a rule needs both a `match` and an `action` of deny, ask, allow or remind");
  }
  if (const auto pattern = parse_rule_pattern(record.match); !pattern) {
    return fail("`match` {}", pattern.error().message);
  }
  return {};
}

std::string terms_of_text(const Record& record) {
  std::string body = record.body;
  for (const char* label : {"**trigger:**", "**steps:**", "**outcome:**", "**lessons:**"}) {
    body = replace_all(body, label, "");
  }
  return packed_terms({.title = record.title, .body = body});
}

}  // namespace

std::size_t count_record_secrets(const Record& record) {
  std::size_t count =
      count_secrets(record.title) + count_secrets(record.body) + count_secrets(record.match);
  for (const std::string& tag : record.tags) count += count_secrets(tag);
  return count;
}

Result<Record> admitted(Record record) {
  if (!is_valid_slug(record.slug) || redact(record.slug) != record.slug) {
    return fail(
        "\"{}\" cannot be a slug. Use up to 200 letters, digits and dashes, like deploy-api",
        redacted_excerpt(record.slug, 80));
  }
  if (!is_listed(record.kind, k_kinds)) {
    return fail("\"{}\" is not a kind of record. Use one of: {}", redacted_excerpt(record.kind, 40),
                k_kinds);
  }
  std::vector texts = {&record.title,   &record.body,    &record.match, &record.author,
                       &record.session, &record.profile, &record.branch};
  for (std::string& tag : record.tags) texts.push_back(&tag);
  std::size_t bytes = 0;
  for (const std::string* text : texts) bytes += text->size();
  if (bytes > k_max_record_bytes) {
    return fail("\"{}\" is larger than 1 MiB, the limit for a record. Shorten or split it",
                record.slug);
  }
  for (std::string& tag : record.tags) tag = one_line(trim(tag));
  for (std::string* text : texts) *text = redact(*text);
  std::erase(record.tags, "");
  if (auto valid = check_rule(record); !valid) return pass_on(valid);
  record.strength =
      std::isnan(record.strength) ? 1 : std::clamp(record.strength, k_min_strength, k_max_strength);
  return record;
}

bool is_near_duplicate(const Record& one, const Record& other) {
  constexpr double k_shared_part = 0.75;
  const std::string first = terms_of_text(one);
  const std::string second = terms_of_text(other);
  Views all = terms_in(first);
  const Views more = terms_in(second);
  all.insert(all.end(), more.begin(), more.end());
  std::sort(all.begin(), all.end());
  const auto distinct = static_cast<double>(std::unique(all.begin(), all.end()) - all.begin());
  return distinct > 0 && static_cast<double>(all.size()) - distinct >= k_shared_part * distinct;
}

}  // namespace belay::memory
