// How a host is run and watched with no person at the terminal.
#pragma once

#include <map>
#include <set>

#include "core/event.hpp"
#include "core/project.hpp"
#include "hosts/flags.hpp"
#include "util/line_scan.hpp"

namespace belay {

/// The hook events at which a refusal denies a tool call, on every host.
constexpr std::string_view k_denying_events = "PreToolUse PermissionRequest";

/// What is known of one run of the host.
struct RunReport {
  Time started = 0;
  std::string session;
  std::string last_reply;
  ApiFailure failure = ApiFailure::none;
  /// The API was overloaded or broken, which passes as a rate limit does.
  bool is_server_error = false;
  std::string error;
};

/// What the sessions of an unattended run have used and been refused. All of it is kept by id, so
/// reading a row twice, or a copy of it in another file, changes nothing.
class Ledger {
 public:
  explicit Ledger(Time opened) : opened_(opened) {}

  /// A streamed reply is recorded several times. Its largest count of each kind is the true one.
  void count(const std::string& reply, std::string_view kind, std::int64_t tokens);
  void deny(const std::string& call, std::string_view what);
  /// The call was denied by belay, whose journal lists it, so the host's report of it is left out.
  void deny_as_belay(const std::string& call) { denied_by_belay_.insert(call); }
  /// Visits the lines that the file has gained since the last call.
  void read_new_lines(const std::string& path, const std::function<void(std::string_view)>& visit);

  [[nodiscard]] Time opened() const { return opened_; }
  [[nodiscard]] std::int64_t tokens() const { return tokens_; }
  [[nodiscard]] Strings denials() const;

 private:
  Time opened_;
  std::int64_t tokens_ = 0;
  std::map<std::pair<std::string, std::string>, std::int64_t> counts_;
  std::map<std::string, std::string> denials_;
  std::set<std::string> denied_by_belay_;
  std::map<std::string, std::int64_t> read_to_;
};

class Headless {
 public:
  virtual ~Headless() = default;

  /// Whether the user's flags state a permission mode, and hold nothing that defeats the run.
  [[nodiscard]] virtual Result<> check_flags(const Flags& flags) const = 0;
  /// Whether the host is going to run belay's hooks. May ask the host.
  [[nodiscard]] virtual Result<> check_hooks(const std::string& program, const Project& project,
                                             const Flags& flags) const = 0;
  /// The arguments, without the program. `session` is the one to resume, if any.
  [[nodiscard]] virtual Strings words(Flags flags, const std::string& session,
                                      const std::string& task) const = 0;
  virtual void read_output(std::string_view line, RunReport& report, Ledger& ledger) const = 0;
  /// Catches up with the transcripts of the session and its subagents.
  virtual void read_transcripts(RunReport& report, Ledger& ledger) const = 0;
  /// How the session's last turn failed, on a host that tells no hook of it.
  [[nodiscard]] virtual ApiFailure unreported_failure(const std::string& /*session*/,
                                                      Time /*since*/) const {
    return ApiFailure::none;
  }
};

/// The error for a flag with one of the space-separated names, if there is one.
Result<> refuse_unattended(const Flags& flags, std::string_view names, std::string_view because);

}  // namespace belay
