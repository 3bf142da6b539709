// What is kept of the prompts that stood under each profile: hashes of terms, in no order.
#pragma once

#include <string>
#include <vector>

#include "core/project.hpp"
#include "topics/term_keys.hpp"
#include "util/result.hpp"

namespace belay {

enum class SampleKind : std::uint8_t {
  prompt,
  /// Sent with `force:`.
  correction,
  /// Terms that belong to no one prompt.
  pool,
  keyword,
};

struct Sample {
  std::string profile;
  SampleKind kind = SampleKind::prompt;
  /// How many terms it had, those that have since gone to the pool included.
  std::uint32_t size = 0;
  std::vector<TermKey> keys;

  [[nodiscard]] bool is_prompt() const {
    return kind == SampleKind::prompt || kind == SampleKind::correction;
  }

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("profile", profile);
    visit("kind", kind);
    visit("size", size);
    visit("keys", keys);
  }
};

Sample sample_of(const KeyedText& text, std::string profile, SampleKind kind);

std::string history_file(const Project& project);

std::string history_line(const Sample& sample);
/// Oldest first. A damaged line is left out.
std::vector<Sample> parse_history(std::string_view text);

Result<> append_to_history(const Project& project, std::string_view line);

/// Keeps the latest prompts, and moves each term that only one of them has to its profile's pool.
/// What is left of a prompt is what it shares with others, which is all that calibration needs.
void condense_history(std::vector<Sample>& samples);

}  // namespace belay
