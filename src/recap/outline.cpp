#include "recap/outline.hpp"

#include "core/facts.hpp"
#include "hosts/protocol.hpp"
#include "memory/frame.hpp"
#include "shell/effects.hpp"
#include "state/redact.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_files_kept = 15;
constexpr std::size_t k_setbacks_kept = 5;
constexpr std::size_t k_conversation_bytes = 20'000;

struct Setback {
  std::string command;
  /// The programs and subcommands in it, by which a later attempt is known.
  std::string intent;
  std::string error;
  Strings steps_since;
  std::string remedy;
};

std::string telling_line(std::string_view output) {
  const Views lines = split_lines(trim(tail_of(output, 4000)));
  const auto telling = std::find_if(lines.begin(), lines.end(), [](std::string_view line) {
    const std::string lowered = lower_ascii(line);
    return contains(lowered, "error") || contains(lowered, "fail") ||
           contains(lowered, "not found");
  });
  return lines.empty() ? "" : std::string(telling != lines.end() ? *telling : lines.back());
}

class Outliner {
 public:
  explicit Outliner(const Project& project) : project_(project) {}

  void see(const Event& event) {
    if (event.kind == EventKind::stop) {
      outline_.last_reply = event.reply;
      converse("Agent", event.reply);
    } else if (event.is_user_prompt()) {
      const bool is_aside = event.prompt_kind != PromptKind::typed ||
                            after_prefix(event.prompt, "park:") ||
                            after_prefix(event.prompt, "handoff:");
      if (outline_.goal.empty() && !is_aside) outline_.goal = clean_excerpt(event.prompt, 300);
      converse("User", event.prompt);
    } else if (event.tool.kind == ToolKind::edit && event.tool.outcome == Outcome::passed) {
      for (const std::string& path : event.tool.paths) see_change(path);
    } else if (event.tool.kind == ToolKind::shell) {
      see_command(event);
    }
  }

  Outline finish() {
    for (const Setback& setback : setbacks_) {
      const std::string error =
          setback.error.empty() ? "" : " (" + clean_excerpt(setback.error, 160) + ")";
      std::string line = fmt::format("`{}` failed{}", clean_excerpt(setback.command, 160), error);
      if (!setback.remedy.empty()) {
        line += setback.remedy == setback.command
                    ? "; it passed"
                    : fmt::format("; `{}` worked", clean_excerpt(setback.remedy, 160));
        if (!setback.steps_since.empty())
          line += " after " + clean_excerpt(join(setback.steps_since, ", "), 300);
      }
      outline_.setbacks.push_back(std::move(line));
    }
    return std::move(outline_);
  }

 private:
  void converse(std::string_view speaker, std::string_view text) {
    std::string& conversation = outline_.conversation;
    conversation += fmt::format("{}: {}\n", speaker, head_of(text, k_conversation_bytes / 2));
    if (conversation.size() > 2 * k_conversation_bytes)
      conversation = std::string(tail_of(conversation, k_conversation_bytes));
  }

  void see_step(const std::string& step) {
    for (Setback& setback : setbacks_) {
      if (setback.remedy.empty()) remember(setback.steps_since, step, 3);
    }
  }

  void see_change(const std::string& path) {
    if (!is_within(path, project_.root)) return;
    remember(outline_.files, relative_to(path, project_.root), k_files_kept);
    see_step("editing " + outline_.files.back());
  }

  void see_command(const Event& event) {
    const ToolCall& tool = event.tool;
    std::string intent;
    for (const shell::Command& command : shell::parse(tool.command, event.folder).commands) {
      const shell::Effects effects = shell::effects_of(command);
      if (effects.impact == shell::Impact::none) continue;
      intent += command.program + " " +
                (command.arguments.empty() ? "" : command.arguments[0].text) + ";";
      for (const std::string& path : tool.outcome == Outcome::passed ? effects.written : Strings())
        see_change(path);
    }
    // A search that finds nothing is no setback.
    if (intent.empty()) return;
    if (tool.outcome == Outcome::failed) {
      const std::string output = tool.output.text();
      if (contains(output, "belay denied") || contains(output, "belay: ")) return;
      remember(setbacks_, {tool.command, intent, telling_line(output)}, k_setbacks_kept,
               [](const Setback& old, const Setback& added) {
                 return old.intent == added.intent && old.remedy.empty();
               });
    } else if (tool.outcome == Outcome::passed) {
      for (Setback& setback : setbacks_) {
        if (setback.remedy.empty() && setback.intent == intent) setback.remedy = tool.command;
      }
      if (!setbacks_.empty()) see_step("`" + std::string(head_of(tool.command, 2000)) + "`");
    }
  }

  const Project& project_;
  Outline outline_;
  std::vector<Setback> setbacks_;
};

}  // namespace

std::string clean_excerpt(std::string_view text, std::size_t max_bytes) {
  return redacted_excerpt(memory::without_our_text(text), max_bytes);
}

std::string Outline::text() const {
  std::string text = goal.empty() ? "" : "Goal: " + goal;
  if (!files.empty()) append_part(text, "Files changed: " + clean_excerpt(join(files, ", "), 600));
  for (const std::string& setback : setbacks) append_part(text, "- " + setback);
  if (const std::string reply = clean_excerpt(last_reply, 600); !reply.empty())
    append_part(text, "Last reply: " + reply);
  return text;
}

Outline outline_of(const std::string& transcript, const Host& host, const Project& project) {
  constexpr std::int64_t k_start_bytes = k_mebibyte / 2;
  constexpr std::int64_t k_end_bytes = 4 * k_mebibyte;
  Outliner outliner(project);
  if (const auto file = File::open_to_read(transcript); file && *file) {
    const std::int64_t size = (*file)->size();
    const auto reader = host.protocol().transcript_reader();
    const auto see = [&](const Event& event) { outliner.see(event); };
    reader->read(**file, 0, k_start_bytes, see);
    if (size > k_start_bytes)
      reader->read(**file, std::max(k_start_bytes, size - k_end_bytes), size, see);
  }
  return outliner.finish();
}

}  // namespace belay
