#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "util/clock.hpp"
#include "util/result.hpp"
#include "util/strings.hpp"

namespace belay {

/// A program to start. No shell reads `argv`.
struct Process {
  Strings argv;
  /// Empty: the current folder.
  std::string folder;
  /// Laid over our own environment. An empty value removes the variable.
  std::vector<std::pair<std::string, std::string>> environment;
};

struct RunOptions {
  Time time_limit = 30 * k_second;
  /// Of more output than this, the end is kept.
  std::size_t max_output = std::size_t{1024} * 1024;
  /// Whether standard error joins the output or is dropped.
  bool with_errors = true;
  /// The file that it reads as its standard input.
  std::string input_file = "/dev/null";
};

struct Finished {
  /// 128 + N after signal N.
  int status = 0;
  bool timed_out = false;
  std::string output;

  [[nodiscard]] bool succeeded() const { return status == 0 && !timed_out; }
};

/// Runs a program in a process group that is ended before this returns.
Result<Finished> run(const Process& process, const RunOptions& options = {});

/// Does `work` in a copy of this process that nobody waits for. Call it with no lock held.
void run_detached(const std::function<void()>& work);

/// Replaces this process. Returns only if that failed.
Error replace_with(const Process& process);

/// The executable that a shell would run for `name`, with links left as they are.
std::optional<std::string> find_program(std::string_view name);

/// Our own `argv[0]`. Unlike the kernel's idea of our executable, it has no link resolved.
std::string_view program_as_invoked();

/// Makes a closed pipe and a file size limit show as write errors, where they would kill us.
void survive_write_failures();

}  // namespace belay
