// Tells the findings that edits introduced from those that were there.
#pragma once

#include <string_view>

#include "lint/finding.hpp"

namespace belay::lint {

/// A file that has changed since a checker last saw it.
struct Edit {
  std::string file;
  /// Empty for a new file, and where `former_digest` stands in for it.
  std::string former_text;
  /// Fingerprints of the former text and of each of its lines, so that no secret in it is stored.
  std::string former_digest;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("file", file);
    visit("former_text", former_text);
    visit("former_digest", former_digest);
  }

  [[nodiscard]] bool is_new_file() const { return former_text.empty() && former_digest.empty(); }
  [[nodiscard]] std::string get_former_stamp() const;
};

/// Returns the value of `Edit::former_digest` for `text`.
std::string make_text_digest(std::string_view text);

std::string line_print(std::string_view line);

/// What is known after a run that gave `found`. Findings are matched as a multiset, without their
/// line numbers. One that is left over is introduced by `edits`: anywhere if `known` is exactly
/// what there was before them, otherwise only on a line that they touched.
Findings compare(const Findings& known, bool is_exact, Findings found,
                 const std::vector<Edit>& edits);

}  // namespace belay::lint
