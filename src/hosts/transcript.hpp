// A past session as the events that its hooks would have seen.
#pragma once

#include <functional>

#include "core/event.hpp"
#include "util/file.hpp"

namespace belay {

/// Gives prompts, ended tool calls, stops, interrupts and compactions of the main agent.
class TranscriptReader {
 public:
  /// The event is valid only during the call.
  using Visitor = std::function<void(const Event&)>;

  virtual ~TranscriptReader() = default;

  /// Reads the lines that begin from `from` on and before `to`, in bounded memory.
  void read(const File& file, std::int64_t from, std::int64_t to, const Visitor& visit);

  /// As of the event being visited. Lines are counted from `from`.
  std::int64_t line = 0;
  std::int64_t context_tokens = 0;
  std::int64_t context_window = 0;
  /// Lines that were too long or not JSON.
  std::int64_t skipped = 0;

 protected:
  /// Returns false for a broken line.
  virtual bool read_line(std::string_view text) = 0;

  void emit_prompt(std::string prompt);
  void emit_tool(ToolCall tool);
  void emit(EventKind kind, std::string name);
  /// A turn that has a last reply ends in a stop.
  void end_turn();

  /// What the events have in common. Readers keep its time, folder and session current.
  Event base_;
  std::string reply_;

 private:
  const Visitor* visit_ = nullptr;
};

}  // namespace belay
