// How a host is asked for a summary, with nothing but the text to work on.
#pragma once

#include "util/process.hpp"

namespace belay {

/// The read tool is for the doctor's positive control alone.
enum class Cage : std::uint8_t { closed, with_read_tool };

struct SummaryCall {
  std::string program;
  std::string model;
  std::string instructions;
  /// An empty private folder to run in. Files that the call needs are written there.
  std::string folder;
  Cage cage = Cage::closed;
};

class Summariser {
 public:
  virtual ~Summariser() = default;

  /// The process that reads the text from its input, with no tools, MCP servers, hooks,
  /// attachments or saved session. An error if this version of the host cannot promise that.
  [[nodiscard]] virtual Result<Process> caged(const SummaryCall& call) const = 0;
  /// The model's answer, from the output of a run that exited with 0.
  [[nodiscard]] virtual Result<std::string> answer_in(std::string_view output) const = 0;
};

/// Runs the host to ask it something, with belay's hooks muted.
Result<std::string> ask_host(const SummaryCall& call, Strings arguments);
/// Whether the help that `arguments` print names each of the space-separated flags.
Result<> require_flags(const SummaryCall& call, Strings arguments, std::string_view flags);

}  // namespace belay
