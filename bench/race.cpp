// usage: belay_race ROUNDS [INPUT_FILE PROGRAM ARGUMENT... ';']...
//
// Starts the programs in turn, round after round, so that all of them meet the same machine. Each
// gets its input through a pipe, as from a host. Prints a line for each: the median wall time and
// the median CPU time in microseconds, and the peak resident size in KiB.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

struct Runner {
  const char* input = nullptr;
  std::vector<char*> argv;
  std::vector<long> wall;
  std::vector<long> cpu;
  long peak = 0;
};

long microseconds(const timeval& time) {
  return time.tv_sec * 1'000'000 + time.tv_usec;
}

void feed(int from, int to) {
  std::array<char, 65536> chunk;
  for (ssize_t got = 0; (got = read(from, chunk.data(), chunk.size())) > 0;) {
    if (write(to, chunk.data(), got) < 0) break;
  }
}

bool run_once(Runner& runner) {
  const int input = open(runner.input, O_RDONLY | O_CLOEXEC);
  std::array<int, 2> ends{};
  if (input < 0 || pipe(ends.data()) != 0) return false;
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[0], STDIN_FILENO);
    close(ends[1]);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    execv(runner.argv[0], runner.argv.data());
    _exit(127);
  }
  close(ends[0]);
  feed(input, ends[1]);
  close(ends[1]);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  runner.wall.push_back((std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1));
  runner.cpu.push_back(microseconds(usage.ru_utime) + microseconds(usage.ru_stime));
  runner.peak = std::max(runner.peak, usage.ru_maxrss);
  close(input);
  return status == 0;
}

long median(std::vector<long> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  std::vector<Runner> runners;
  for (int i = 2; i < argc; ++i) {
    Runner& runner = runners.emplace_back();
    runner.input = argv[i];
    for (++i; i < argc && std::strcmp(argv[i], ";") != 0; ++i) runner.argv.push_back(argv[i]);
    runner.argv.push_back(nullptr);
  }
  for (long rounds = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 0; rounds > 0; --rounds) {
    for (Runner& runner : runners) {
      if (run_once(runner)) continue;
      std::fprintf(stderr, "%s failed on %s\n", runner.argv[0], runner.input);
      return 1;
    }
  }
  for (const Runner& runner : runners) {
    std::printf("%ld %ld %ld\n", median(runner.wall), median(runner.cpu), runner.peak);
  }
}
