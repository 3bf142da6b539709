#include "util/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/lifeline.hpp"
#include "util/paths.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

constexpr std::array k_ending_signals = {SIGTERM, SIGINT, SIGHUP};

volatile std::sig_atomic_t running_group = 0;

std::array<void (*)(int), NSIG> previous_handlers{};

extern "C" void end_with_running_group(int number) {
  if (running_group > 0) kill(-running_group, SIGKILL);
  std::signal(number, previous_handlers[number]);
  std::raise(number);
}

/// A child in its own group misses the signals that end us, so they are passed on. Each signal
/// then has its previous disposition, and an ignored one stays ignored.
class GroupGuard {
 public:
  explicit GroupGuard(pid_t group) {
    running_group = group;
    for (const int number : k_ending_signals) {
      struct sigaction previous{};
      sigaction(number, nullptr, &previous);
      previous_handlers[number] = previous.sa_handler;
      if (previous.sa_handler != SIG_IGN) std::signal(number, end_with_running_group);
    }
  }
  GroupGuard(const GroupGuard&) = delete;
  ~GroupGuard() {
    kill(-running_group, SIGKILL);
    running_group = 0;
    for (const int number : k_ending_signals) std::signal(number, previous_handlers[number]);
  }
};

/// Reads what arrives within `patience`. False once the pipe is closed.
bool collect(int pipe, Time patience, std::size_t max_output, std::string& output) {
  pollfd waiting{.fd = pipe, .events = POLLIN, .revents = 0};
  if (poll(&waiting, 1, static_cast<int>(patience)) <= 0) return true;
  std::array<char, 65536> chunk;
  const ssize_t got = read(pipe, chunk.data(), chunk.size());
  if (got <= 0) return false;
  output.append(chunk.data(), got);
  if (output.size() > 2 * max_output) output.erase(0, output.size() - max_output);
  return true;
}

Finished wait_for(pid_t child, int pipe, const RunOptions& options) {
  Finished finished;
  const GroupGuard guard(child);
  const Lifeline lifeline(child, SIGKILL);
  const Stopwatch elapsed;
  int status = 0;
  // A grandchild may hold the pipe open for good, so the child's own exit ends the wait.
  for (bool open = true; waitpid(child, &status, WNOHANG) == 0;) {
    if (elapsed.milliseconds() >= options.time_limit) {
      finished.timed_out = true;
      kill(-child, SIGKILL);
      waitpid(child, &status, 0);
      break;
    }
    if (open) {
      open = collect(pipe, 20, options.max_output, finished.output);
    } else {
      usleep(200);
    }
  }
  collect(pipe, 0, options.max_output, finished.output);
  finished.output = std::string(tail_of(finished.output, options.max_output));
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return finished;
}

}  // namespace

Result<Finished> run(const Process& process, const RunOptions& options) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return fail("cannot make a pipe: {}", std::strerror(errno));
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(open(options.input_file.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    dup2(options.with_errors ? ends[1] : nothing, STDERR_FILENO);
    close(ends[0]);
    close(ends[1]);
    write_err(replace_with(process).message + "\n");
    _exit(127);
  }
  close(ends[1]);
  Result<Finished> finished = fail("cannot start {}: {}", process.argv[0], std::strerror(errno));
  if (child > 0) finished = wait_for(child, ends[0], options);
  close(ends[0]);
  return finished;
}

void run_detached(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child != 0) {
    if (child > 0) waitpid(child, nullptr, 0);
    return;
  }
  setsid();
  if (fork() != 0) _exit(0);
  // Whoever started us reads until every copy of its pipes is closed.
  const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor) dup2(nothing, descriptor);
  for (int descriptor = STDERR_FILENO + 1; descriptor < 256; ++descriptor) close(descriptor);
  try {
    work();
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

Error replace_with(const Process& process) {
  if (!process.folder.empty()) {
    if (chdir(process.folder.c_str()) != 0) {
      return {fmt::format("cannot enter {}: {}", process.folder, std::strerror(errno))};
    }
    setenv("PWD", process.folder.c_str(), 1);
  }
  for (const auto& [name, value] : process.environment) {
    if (value.empty()) {
      unsetenv(name.c_str());
    } else {
      setenv(name.c_str(), value.c_str(), 1);
    }
  }
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  Strings words = process.argv;
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  execvp(argv[0], argv.data());
  return {fmt::format("cannot run {}: {}", words[0], std::strerror(errno))};
}

std::optional<std::string> find_program(std::string_view name) {
  const Views folders = contains(name, "/") ? Views{"."} : split(env("PATH"), ":");
  for (const std::string_view folder : folders) {
    std::string path = path_from(path_from(current_folder(), folder), name);
    if (access(path.c_str(), X_OK) == 0 && !is_folder(path)) return path;
  }
  return std::nullopt;
}

std::string_view program_as_invoked() {
#ifdef __APPLE__
  return (*_NSGetArgv())[0];
#else
  return program_invocation_name;
#endif
}

void survive_write_failures() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace belay
