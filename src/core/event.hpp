#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/project.hpp"
#include "util/clock.hpp"
#include "util/json_view.hpp"
#include "util/strings.hpp"

namespace belay {

enum class EventKind : std::uint8_t {
  unknown,
  /// An event of the host's that no guard has a use for.
  unused,
  session_start,
  prompt,
  before_tool,
  permission_request,
  after_tool,
  /// All tool calls of one reply have ended.
  tool_batch,
  stop,
  api_failure,
  subagent_start,
  subagent_stop,
  before_compaction,
  after_compaction,
  interrupt,
  session_end,
};

enum class StartKind : std::uint8_t { fresh, resumed, cleared, compacted };

enum class PromptKind : std::uint8_t {
  typed,
  slash_command,
  /// `/park`, which the host lets us answer without a model turn. The prompt is the idea alone.
  park_command,
  host_made,
};

enum class ToolKind : std::uint8_t { other, shell, edit, read, mcp };

/// `running` went to the background; `unknown` was interrupted, or the host did not tell.
enum class Outcome : std::uint8_t { unknown, passed, failed, running };

enum class ApiFailure : std::uint8_t { none, authentication, rate_limit, other };

struct ToolCall {
  ToolKind kind = ToolKind::other;
  std::string name;
  std::string id;
  std::string command;
  /// The files that it edits or reads, absolute.
  Strings paths;
  JsonView input;
  Outcome outcome = Outcome::unknown;
  /// What it printed, or its error: a JSON string, decoded only if it is needed.
  JsonView output;
  /// If it fails, the host will send no event.
  bool may_fail_silently = false;
  /// The model can write to the running command's standard input, and the host sends no event.
  bool accepts_unchecked_input = false;
};

/// One hook call, the same for every host. It points into the payload, which must outlive it.
struct Event {
  EventKind kind = EventKind::unknown;
  /// The host's own name for the event.
  std::string name;
  std::string_view host;
  Time time = 0;
  std::string session;
  /// Empty for the main agent.
  std::string agent;
  /// The working directory, which the model can change. It resolves paths and selects no project.
  std::string folder;
  /// The session's own directory. Empty if the host does not report it.
  std::string session_root;
  std::string transcript;
  std::string permission_mode;
  /// The model's context window, if the payload tells.
  std::int64_t window = 0;
  /// The context size, which only the status line's payload tells.
  std::int64_t context_tokens = 0;

  StartKind start = StartKind::fresh;
  PromptKind prompt_kind = PromptKind::typed;
  std::string prompt;
  /// Text that the model has scheduled, and that the host will submit as a prompt.
  Strings scheduled_prompts;
  /// For a host-made prompt, the background call that it reports on.
  ToolCall tool;
  /// In a batch, the edits that the host found invalid and sent no event for.
  std::vector<ToolCall> rejected_tools;
  /// At a stop, the model's last message.
  std::string reply;
  /// At a stop: a hook has already sent the model back in this turn.
  bool was_sent_back = false;
  /// At a stop: the session will wake by itself.
  bool has_background_work = false;
  ApiFailure api_failure = ApiFailure::none;

  [[nodiscard]] bool is_main_agent() const { return agent.empty(); }
  [[nodiscard]] bool is_user_prompt() const {
    return kind == EventKind::prompt && prompt_kind != PromptKind::host_made;
  }
  /// Whether the user sees a message that comes with this event.
  [[nodiscard]] bool shows_messages() const {
    return kind == EventKind::unknown || kind == EventKind::session_start ||
           kind == EventKind::prompt || kind == EventKind::before_tool || follows_tools() ||
           kind == EventKind::stop;
  }
  [[nodiscard]] bool follows_tools() const {
    return kind == EventKind::after_tool || kind == EventKind::tool_batch;
  }
};

/// A call that has begun, and that may end without an event.
struct OpenCall {
  std::string id;
  std::string agent;
  std::string key;
  std::string label;
  bool is_edit = false;
  /// The transcript's size when it began.
  std::int64_t offset = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("id", id);
    visit("agent", agent);
    visit("key", key);
    visit("label", label);
    visit("is_edit", is_edit);
    visit("offset", offset);
  }
};

struct CallEnding {
  bool failed = false;
  std::string error;
};

/// What a host can find out about a session beyond the payload. Each answer may cost a file read,
/// so guards ask last.
class HostProbe {
 public:
  virtual ~HostProbe() = default;

  /// Whether nobody is at the terminal.
  [[nodiscard]] virtual bool is_headless(const Event& event) const = 0;
  /// False in plan mode or a read-only sandbox.
  [[nodiscard]] virtual bool can_write(const Event& event) const = 0;
  /// The text of the instruction and memory files that the host loads by itself.
  [[nodiscard]] virtual std::string loaded_instructions(const Project& project) const = 0;
  /// Those of the wanted servers that the host's files do not configure.
  [[nodiscard]] virtual Strings missing_mcp_servers(const Project& project,
                                                    const Strings& wanted) const = 0;
  /// Whether a hook can have the host ask the user about a tool call.
  [[nodiscard]] virtual bool can_ask() const = 0;
  /// The event at which a hook can approve a tool call.
  [[nodiscard]] virtual EventKind allows_at() const = 0;
  /// The error that has ended a turn since that time, from the host's own signal.
  [[nodiscard]] virtual ApiFailure api_failure(const Event& event, Time /*since*/) const {
    return event.api_failure;
  }
  /// Nothing while the call is still going on.
  [[nodiscard]] virtual std::optional<CallEnding> find_ending(const Event& /*event*/,
                                                              const OpenCall& /*call*/) const {
    return CallEnding();
  }
  /// What a file held before the edit that has just ended, if the payload tells. Empty for a new
  /// one.
  [[nodiscard]] virtual std::optional<std::string> text_before(const Event& event,
                                                               const std::string& path,
                                                               std::string_view text_now) const = 0;
};

}  // namespace belay
