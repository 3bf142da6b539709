#include "hosts/summariser.hpp"

#include "hosts/claude/claude.hpp"
#include "util/json_view.hpp"

namespace belay::claude {
namespace {

class ClaudeSummariser final : public Summariser {
 public:
  [[nodiscard]] Result<Process> caged(const SummaryCall& call) const override {
    return require_flags(call, {"--help"},
                         "--safe-mode --tools --strict-mcp-config --no-session-persistence")
        .map([&] {
          return Process{{call.program, "-p", "--safe-mode", "--tools",
                          call.cage == Cage::closed ? "" : "Read", "--strict-mcp-config",
                          "--no-session-persistence", "--output-format", "json", "--model",
                          call.model, "--system-prompt", call.instructions},
                         call.folder,
                         // Otherwise an `@path` in the text would send that file.
                         {{"CLAUDE_CODE_DISABLE_ATTACHMENTS", "1"}}};
        });
  }

  [[nodiscard]] Result<std::string> answer_in(std::string_view output) const override {
    // With `verbose` set, the result is the last of a list.
    const std::vector<JsonView> list = JsonView(trim(output)).items();
    const JsonObject result(list.empty() ? output : list.back().raw());
    if (result.fault() != JsonFault::none) return std::string(output);
    if (result["is_error"].is_true()) return fail("{}", result["result"].text());
    return result["result"].text();
  }
};

}  // namespace

const Summariser& summariser() {
  static const ClaudeSummariser instance;
  return instance;
}

}  // namespace belay::claude
