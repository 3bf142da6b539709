#include "util/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "util/lifeline.hpp"
#include "util/line_scan.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

constexpr Time k_tick = 100;
constexpr Time k_grace = 3 * k_second;

volatile std::sig_atomic_t interrupted = 0;

extern "C" void note_interrupt(int) {
  interrupted = 1;
}

class LineReader {
 public:
  LineReader(int pipe, const Follower& follower) : pipe_(pipe), follower_(follower) {}

  /// Passes on the lines that arrive within `patience`. False if nothing did.
  bool read_some(Time patience) {
    pollfd waiting{.fd = pipe_, .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, static_cast<int>(patience)) <= 0) return false;
    std::array<char, 65536> chunk;
    const ssize_t got = read(pipe_, chunk.data(), chunk.size());
    if (got <= 0) {
      pipe_ = -1;  // Polling it now only waits.
      return false;
    }
    for (const char c : std::string_view(chunk.data(), got)) {
      if (c != '\n') {
        if (line_.size() < k_max_line_bytes) line_ += c;
        continue;
      }
      if (line_.size() < k_max_line_bytes) follower_.on_line(line_);
      line_.clear();
    }
    return true;
  }

 private:
  int pipe_;
  const Follower& follower_;
  std::string line_;
};

int watch(pid_t child, int pipe, const Follower& follower) {
  const Lifeline lifeline(child, SIGINT);
  LineReader reader(pipe, follower);
  int status = 0;
  bool has_exited = false;
  const auto read_for = [&](Time duration) {
    for (const Stopwatch spent; !has_exited && spent.milliseconds() < duration;) {
      reader.read_some(k_tick / 4);
      has_exited = waitpid(child, &status, WNOHANG) != 0;
    }
  };
  while (!has_exited && !was_interrupted() && !follower.has_had_enough()) read_for(k_tick);
  // Asked first, since only the program can end what it has started in other groups.
  for (const int request : {SIGINT, SIGTERM}) {
    if (!has_exited) kill(-child, request);
    read_for(k_grace);
  }
  kill(-child, SIGKILL);
  if (!has_exited) waitpid(child, &status, 0);
  for (const Stopwatch spent; spent.milliseconds() < k_grace && reader.read_some(0);) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Result<int> follow(const Process& process, const Follower& follower) {
  std::array<int, 2> input{};
  std::array<int, 2> output{};
  if (pipe(input.data()) != 0 || pipe(output.data()) != 0)
    return fail("cannot make a pipe: {}", std::strerror(errno));
  // Before the fork, while the pipe is sure to have a reader.
  write_to(input[1], follower.input);
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    std::signal(SIGINT, SIG_DFL);  // `watch` ends it with this signal.
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(follower.input.empty() ? nothing : input[0], STDIN_FILENO);
    dup2(output[1], STDOUT_FILENO);
    if (!follower.shows_errors) dup2(nothing, STDERR_FILENO);
    for (const int end : {input[0], input[1], output[0], output[1]}) close(end);
    write_err(replace_with(process).message + "\n");
    _exit(127);
  }
  Result<int> status = fail("cannot start {}: {}", process.argv[0], std::strerror(errno));
  close(input[0]);
  close(output[1]);
  if (child > 0) status = watch(child, output[0], follower);
  close(input[1]);
  close(output[0]);
  return status;
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // `nohup` starts a program with SIGHUP ignored.
    if (std::signal(number, note_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

bool was_interrupted() {
  return interrupted != 0;
}

}  // namespace belay
