#include "hosts/transcript.hpp"

#include <utility>

#include "hosts/hook_json.hpp"
#include "hosts/transcript_lines.hpp"

namespace belay {

void TranscriptReader::read(const File& file, std::int64_t from, std::int64_t to,
                            const Visitor& visit) {
  visit_ = &visit;
  scan_transcript_lines(file, from, to, [&](std::optional<std::string_view> text) {
    ++line;
    if (!text || (!trim(*text).empty() && !read_line(*text))) ++skipped;
  });
  if (to >= file.size()) end_turn();
}

void TranscriptReader::emit_prompt(std::string prompt) {
  end_turn();
  Event event = base_;
  event.kind = EventKind::prompt;
  event.name = "UserPromptSubmit";
  event.prompt_kind = kind_of_prompt(prompt);
  event.prompt = std::move(prompt);
  (*visit_)(event);
}

void TranscriptReader::emit_tool(ToolCall tool) {
  reply_.clear();
  Event event = base_;
  event.kind = EventKind::after_tool;
  event.name = "PostToolUse";
  event.tool = std::move(tool);
  (*visit_)(event);
}

void TranscriptReader::emit(EventKind kind, std::string name) {
  Event event = base_;
  event.kind = kind;
  event.name = std::move(name);
  event.reply = std::exchange(reply_, "");
  (*visit_)(event);
}

void TranscriptReader::end_turn() {
  if (!reply_.empty()) emit(EventKind::stop, "Stop");
}

}  // namespace belay
