// What has happened in a session. The engine keeps these and every guard reads them.
// See util/json_record.hpp for `fields`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "util/clock.hpp"
#include "util/strings.hpp"

namespace belay {

struct ContextFacts {
  /// 0 while the size is unknown.
  std::int64_t tokens = 0;
  std::int64_t window = 0;
  std::int64_t compacts_at = 0;
  std::int64_t compactions = 0;
  /// The transcript's size when it was last read.
  std::int64_t read_to = 0;
  /// An unattended run goes on in a fresh session rather than be compacted.
  bool must_hand_off = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("tokens", tokens);
    visit("window", window);
    visit("compacts_at", compacts_at);
    visit("compactions", compactions);
    visit("read_to", read_to);
    visit("must_hand_off", must_hand_off);
  }
};

/// Edits and commands are numbered in one sequence, which tells what came after what.
using Tick = std::int64_t;

/// A change to the project's code, as opposed to its prose or its build output.
struct CodeChange {
  std::string path;
  Tick tick = 0;
  Time time = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("path", path);
    visit("tick", tick);
    visit("time", time);
  }
};

/// While a command ran whose words do not tell what it changes, such as a generator.
struct BlindSpell {
  Time from = 0;
  Time to = 0;
  Tick tick = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("from", from);
    visit("to", to);
    visit("tick", tick);
  }
};

/// What a command can prove. Bits.
enum CheckKind : std::uint8_t { k_tests = 1, k_build = 2, k_lint = 4, k_any_check = 7 };

/// The latest run of one checking command in one folder.
struct CheckRun {
  /// A fingerprint of its words, which may hold secrets.
  std::string signature;
  /// The program, for messages.
  std::string program;
  std::string folder;
  std::uint8_t kinds = 0;
  bool passed = false;
  Tick tick = 0;
  /// The tool call, while it goes on in the background.
  std::string pending_call;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("signature", signature);
    visit("program", program);
    visit("folder", folder);
    visit("kinds", kinds);
    visit("passed", passed);
    visit("tick", tick);
    visit("pending_call", pending_call);
  }
};

/// From one prompt of the user's to the next.
struct TurnFacts {
  std::int64_t number = 0;
  std::vector<CodeChange> changes;
  std::vector<BlindSpell> blind_spells;
  bool handed_off = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("number", number);
    visit("changes", changes);
    visit("blind_spells", blind_spells);
    visit("handed_off", handed_off);
  }
};

/// A file or directory that a tool call named and created.
struct CreatedFile {
  /// A fingerprint of the resolved path.
  std::string path;
  /// The modification time after the agent's latest write.
  Time modified = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("path", path);
    visit("modified", modified);
  }
};

/// The run time of a tool call that may create files without naming them.
struct CallInterval {
  Time start = 0;
  Time end = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("start", start);
    visit("end", end);
  }
};

/// A tool call that has started and may create files.
struct PendingCreation {
  /// A fingerprint of the call.
  std::string call;
  /// 0 if the call gets no `CallInterval`.
  Time start = 0;
  /// The paths that it writes and that are missing, or already the agent's.
  Strings paths;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("call", call);
    visit("start", start);
    visit("paths", paths);
  }
};

/// Tells the files that the agent's calls created from the user's. Each list is newest last.
struct CreationFacts {
  std::vector<PendingCreation> pending;
  std::vector<CreatedFile> files;
  std::vector<CallInterval> intervals;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("pending", pending);
    visit("files", files);
    visit("intervals", intervals);
  }
};

struct Facts {
  std::string host;
  std::string root;
  std::string transcript;
  Time started = 0;
  /// When the latest prompt or tool call ended.
  Time quiet_since = 0;
  std::int64_t finished_turns = 0;
  ContextFacts context;
  TurnFacts turn;

  Tick tick = 0;
  std::int64_t edits = 0;
  /// The latest few, newest last.
  Strings edited;
  /// Changes with whatever could make a failing call work: an edit, a prompt, an install, a wait.
  Tick last_progress = 0;
  std::vector<CheckRun> checks;
  CreationFacts creations;

  /// Fingerprints of the latest blocked prompts: sending one again forces it.
  Strings blocked_prompts;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("host", host);
    visit("root", root);
    visit("transcript", transcript);
    visit("started", started);
    visit("quiet_since", quiet_since);
    visit("finished_turns", finished_turns);
    visit("context", context);
    visit("turn", turn);
    visit("tick", tick);
    visit("edits", edits);
    visit("edited", edited);
    visit("last_progress", last_progress);
    visit("checks", checks);
    visit("creations", creations);
    visit("blocked_prompts", blocked_prompts);
  }
};

/// Appends `item` as the newest of at most `limit`, in place of those that `is_same` picks.
template <typename Item, typename IsSame>
Item& remember(std::vector<Item>& latest, Item item, std::size_t limit, IsSame is_same) {
  std::erase_if(latest, [&](const Item& old) { return is_same(old, item); });
  if (latest.size() >= limit) latest.erase(latest.begin());
  return latest.emplace_back(std::move(item));
}

inline void remember(Strings& latest, std::string item, std::size_t limit) {
  remember(latest, std::move(item), limit, std::equal_to<>());
}

}  // namespace belay
