// The effective settings. docs/config.md explains each; state/config_schema.cpp names their keys.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "util/strings.hpp"

namespace belay {

enum class Mode : std::uint8_t { on, warn, off };

struct Profile {
  std::string name;
  Strings keywords;
  Strings examples;
  Strings adjacent;
  bool open = false;
  std::string host;
  std::string model;
  std::string effort;
  /// Not set: all of the host's servers.
  std::optional<Strings> mcp;
  std::string skill;
  std::string read_first;
  std::string hint;
  bool read_only = false;
  bool worktree = false;
};

struct TopicConfig {
  Mode mode = Mode::on;
  std::string inbox;
  std::string force_prefix = "force:";
  std::string park_prefix = "park:";
  bool headless = false;
};

struct BrakeConfig {
  Mode mode = Mode::on;
  /// A step of 0 never fires.
  std::int64_t checkpoint = 250'000;
  std::int64_t soft = 400'000;
  std::int64_t hard = 550'000;
  std::int64_t stop = 650'000;
  /// 0: worked out from the host and the model.
  std::int64_t compacts_at = 0;
  std::string notes;
  bool commit = false;

  [[nodiscard]] std::int64_t top_step() const { return std::max({checkpoint, soft, hard, stop}); }
};

/// The hosts are told to wait a little longer than this for a stop hook.
constexpr std::int64_t k_longest_check_seconds = 1700;

struct LoopConfig {
  Mode mode = Mode::on;
  std::int64_t max_rounds = 50;
  /// Seconds for one run of the `--until` command.
  std::int64_t time_limit = 600;
};

struct BreakerConfig {
  Mode mode = Mode::on;
  /// 0: never.
  std::int64_t advise = 3;
  std::int64_t deny = 5;
  /// Seconds.
  std::int64_t cooldown = 60;
};

/// Required in each package where one of its files was changed.
struct ScopedCheck {
  std::string files;
  std::string run;
};

struct EvidenceConfig {
  Mode mode = Mode::on;
  std::string check;
  std::vector<ScopedCheck> checks;
  bool strict = false;
};

struct LintTool {
  std::string files;
  Strings run;
};

struct LintConfig {
  Mode mode = Mode::on;
  /// Seconds that a hook waits for checkers, and that one run of a checker may take.
  std::int64_t wait = 2;
  std::int64_t time_limit = 120;
  /// Built-in checkers to leave out.
  Strings skip;
  std::vector<LintTool> tools;
};

constexpr std::array<std::string_view, 17> k_builtin_rule_ids = {
    "owner",           "force-push",       "mirror-push",    "delete-push",  "reset-hard",
    "clean",           "discard-paths",    "force-switch",   "stash-drop",   "branch-delete",
    "worktree-remove", "delete-project",   "delete-outside", "write-device", "delete-work",
    "history-purge",   "interactive-shell"};

struct CustomRule {
  std::string id;
  std::string match;
  /// deny, ask, allow, remind or run.
  std::string action;
  std::string message;
  Strings run;
  /// Empty: all.
  Strings profiles;
  Strings branches;

  [[nodiscard]] const std::string& name() const { return id.empty() ? match : id; }
};

struct RulesConfig {
  Mode mode = Mode::on;
  /// For each of `k_builtin_rule_ids`: deny, ask, off or off_in_worktrees.
  Strings builtin = Strings(k_builtin_rule_ids.size(), "deny");
  std::vector<CustomRule> custom;

  [[nodiscard]] std::string_view setting_of(std::string_view id) const {
    return builtin.at(std::find(k_builtin_rule_ids.begin(), k_builtin_rule_ids.end(), id) -
                      k_builtin_rule_ids.begin());
  }
};

/// For a guard with nothing else to set.
struct PlainGuardConfig {
  Mode mode = Mode::on;
};

struct RecapConfig {
  Mode mode = Mode::on;
  std::string summariser = "none";
  /// Empty: the host's small model.
  std::string model;
  /// Seconds between two recaps of a session, and between two summaries.
  std::int64_t interval = 600;
  std::int64_t daily_cap = 20;
};

/// US dollars for a million tokens. A cache price that is not set follows from the input price.
struct Price {
  /// The model.
  std::string name;
  std::optional<double> input;
  std::optional<double> output;
  std::optional<double> cache_read;
  std::optional<double> cache_write;
  std::optional<double> cache_write_1h;
};

struct Config {
  bool enabled = true;
  Strings allow;
  /// In the order of the files.
  std::vector<Profile> profiles;
  TopicConfig topic;
  BrakeConfig brake;
  LoopConfig loop;
  BreakerConfig breaker;
  EvidenceConfig evidence;
  LintConfig lint;
  RulesConfig rules;
  PlainGuardConfig recall;
  PlainGuardConfig fixes;
  PlainGuardConfig overlap;
  RecapConfig recap;
  std::vector<Price> prices;

  /// Whether the owner has allowed this repository. Not a key.
  bool repository_allowed = false;
};

inline const Profile* find_profile(const std::vector<Profile>& profiles, std::string_view name) {
  const auto found = std::find_if(profiles.begin(), profiles.end(),
                                  [&](const Profile& profile) { return profile.name == name; });
  return found == profiles.end() ? nullptr : &*found;
}

inline Views profile_names(const std::vector<Profile>& profiles) {
  Views names;
  for (const Profile& profile : profiles) names.push_back(profile.name);
  return names;
}

}  // namespace belay
