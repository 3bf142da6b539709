// Decides from a task's grammar whether it asks for a profile or only mentions one of its keywords:
// "review this branch" against "address the review comments".
#pragma once

#include <cstdint>

#include "core/config.hpp"

namespace belay {

enum class IntentStrength : std::uint8_t {
  none,
  /// The task is on the profile's topic, but requests of this form often lead to edits.
  tentative,
  clear,
};

class TaskIntent {
 public:
  explicit TaskIntent(std::string_view task);

  /// The strength of a task whose main verb is the name or a keyword of `profile`; else `none`.
  /// `has_rival` says that the task also matches a profile without restrictions.
  [[nodiscard]] IntentStrength rate_main_verb(const Profile& profile, bool has_rival) const;

  /// The strength of a task that matches `profile` best by words other than its main verb.
  /// `is_clear_winner` says that several words decided that.
  [[nodiscard]] IntentStrength rate_subject(const Profile& profile, bool is_clear_winner) const;

 private:
  [[nodiscard]] bool requests_change(const Profile& profile) const;
  [[nodiscard]] IntentStrength rate_form(const Profile& profile) const;

  /// The normalised words of the first sentence, from its main verb on.
  std::string opening_;
  /// Those of every clause, each from its verb on.
  Strings clauses_;
  /// The clauses of `opening_` after its first.
  Strings later_clauses_;
  bool may_request_output_ = false;
  bool is_single_command_ = false;
  bool forbids_changes_ = false;
};

}  // namespace belay
