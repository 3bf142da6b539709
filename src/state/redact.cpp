#include "state/redact.hpp"

#include <fmt/core.h>

#include "state/credential_name.hpp"
#include "state/secret_detectors.hpp"

namespace belay {
namespace {

struct Redaction {
  std::string text;
  std::size_t secret_count = 0;
};

Redaction replace_secrets(std::string_view text) {
  Views secrets;
  find_secret_tokens(text, secrets);
  bool has_credential_name = false;
  for (const std::string_view line : split_lines(text)) {
    const bool is_named = may_name_credential(line);
    has_credential_name |= is_named;
    if (is_named) {
      find_assigned_secrets(text, line, secrets);
      find_nearby_passwords(line, secrets);
    }
    if (is_named || may_name_account(line)) find_prose_secrets(split(line), secrets);
    find_chosen_passwords(line, secrets);
    if (may_pass_credential(line)) find_command_secrets(split(line), secrets);
  }
  if (has_credential_name) find_table_secrets(text, secrets);
  std::ranges::sort(secrets, {}, &std::string_view::data);

  Redaction result;
  std::size_t copied = 0;
  for (const std::string_view secret : secrets) {
    // A detector's size limit can fall inside a UTF-8 character.
    const std::size_t start = head_of(text, get_offset(text, secret)).size();
    const std::size_t end =
        text.size() - tail_of(text, text.size() - get_offset(text, secret) - secret.size()).size();
    if (start > copied || result.secret_count == 0) {
      result.text.append(text.substr(copied, start - copied)).append(k_redaction_marker);
      ++result.secret_count;
    }
    copied = std::max(copied, end);
  }
  result.text.append(text.substr(copied));
  return result;
}

// A replacement shortens a line, which can bring another value within range of a credential word.
// Repeating until nothing changes makes redaction idempotent; the limit keeps it linear.
Redaction replace_all_secrets(std::string_view text) {
  constexpr int k_max_passes = 8;
  Redaction result = replace_secrets(text);
  for (int pass = 1; pass < k_max_passes && result.secret_count > 0; ++pass) {
    Redaction next = replace_secrets(result.text);
    if (next.text == result.text) break;
    result = {std::move(next.text), result.secret_count + next.secret_count};
  }
  return result;
}

}  // namespace

std::string redact(std::string_view text) {
  return replace_all_secrets(text).text;
}

std::string redacted_excerpt(std::string_view text, std::size_t max_bytes) {
  constexpr std::size_t k_longest_secret = 8192;
  return shorten(one_line(redact(head_of(text, max_bytes + k_longest_secret))), max_bytes);
}

std::size_t count_secrets(std::string_view text) {
  const Redaction result = replace_all_secrets(text);
  return result.text == text ? 0 : result.secret_count;
}

std::string format_redaction_notice(std::size_t secret_count) {
  if (secret_count == 0) return "";
  return fmt::format("{} stored as {}.",
                     secret_count == 1
                         ? "1 value looked like a secret and was"
                         : fmt::format("{} values looked like secrets and were", secret_count),
                     k_redaction_marker);
}

}  // namespace belay
