#include "cli/main.hpp"

#include "engine/hook.hpp"

int main(int argc, char** argv) {
  const belay::Strings words(argv + 1, argv + argc);
  const bool asks_for_help = words.size() == 2 && belay::is_listed(words[1], "-h --help");
  // The hot path never builds the command-line parser.
  if (!words.empty() && words.front() == "hook" && !asks_for_help) {
    belay::run_hook({words.begin() + 1, words.end()});
    return 0;
  }
  return belay::run_command_line(words);
}
