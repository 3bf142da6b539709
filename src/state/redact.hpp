#pragma once

#include <string>
#include <string_view>

namespace belay {

inline constexpr std::string_view k_redaction_marker = "[redacted]";

/// Returns `text` with keys, tokens and passwords replaced by `k_redaction_marker`. Takes linear
/// time, and leaves its own output unchanged.
std::string redact(std::string_view text);

/// One line of at most `max_bytes`. Redacts before it cuts, since half a key matches no pattern.
std::string redacted_excerpt(std::string_view text, std::size_t max_bytes);

/// Returns how many secrets `redact` replaces in `text`.
std::size_t count_secrets(std::string_view text);

/// Returns the sentence that tells an author of `secret_count` replacements. Empty for 0.
std::string format_redaction_notice(std::size_t secret_count);

}  // namespace belay
