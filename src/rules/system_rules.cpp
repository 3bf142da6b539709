// Commands whose effect lies beyond the files and repositories that belay can check.
#include <array>

#include "rules/builtin.hpp"
#include "shell/effects.hpp"
#include "shell/options.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using shell::Options;
using shell::Word;

bool is_device(std::string_view path) {
  if (!path.starts_with("/dev/")) return false;
  const std::string_view name = path.substr(5, path.find_first_of("/0123456789", 5) - 5);
  // Writing to a terminal, a serial port or another peripheral destroys no stored data.
  return !name.starts_with("tty") && !name.starts_with("cu.") && !path.starts_with("/dev/i2c-") &&
         !is_listed(
             name,
             "null zero full random urandom stdin stdout stderr pts ptmx fd shm tcp udp console "
             "log "
             "kmsg mqueue serial rfcomm hidraw gpiochip spidev lp usb video snd dsp audio fb");
}

BuiltinMatch writes_device(const CommandInLine& at) {
  const shell::Command& command = at.command;
  if (command.program.starts_with("mkfs") ||
      is_listed(command.program, "mke2fs mkswap blkdiscard") ||
      (command.program == "wipefs" &&
       shell::Options(command.arguments).has("-a --all -o --offset"))) {
    return std::any_of(command.arguments.begin(), command.arguments.end(),
                       [](const Word& word) { return is_device(word.text); });
  }
  const auto names_device = [](const Word& word) {
    return contains(word.text, "/dev/") || word.text.starts_with("dev/");
  };
  if (command.redirects.empty() &&
      std::none_of(command.arguments.begin(), command.arguments.end(), names_device))
    return false;
  const Strings written = shell::effects_of(command).written;
  return !is_listed(command.program, "chmod chown") &&
         std::any_of(written.begin(), written.end(), is_device);
}

/// The command that an environment manager runs: the `bash` of `uv run bash`.
std::optional<shell::Command> get_managed_command(const shell::Command& command) {
  const shell::Words& words = command.arguments;
  shell::Words inner;
  if (command.program == "nix") {
    const auto flag = std::ranges::find_if(
        words, [](const Word& word) { return is_listed(word.text, "-c --command"); });
    if (flag != words.end()) inner.assign(flag + 1, words.end());
  } else if (is_listed(command.program,
                       "uv poetry pipenv pdm hatch pixi conda mamba micromamba bundle mise devbox "
                       "npm pnpm yarn") &&
             !words.empty() && is_listed(words[0].text, "run exec")) {
    inner = Options(std::span(words).subspan(1),
                    {.with_value = "-p -n -e --python --name --prefix --environment --with --extra "
                                   "--group --package --project --directory --env-file",
                     .ends_at_operand = true})
                .operands();
  }
  if (inner.empty()) return std::nullopt;
  return shell::Command{.program = std::string(name_of(inner[0].text)),
                        .path = inner[0].text,
                        .arguments = {inner.begin() + 1, inner.end()}};
}

/// `poetry shell`, `nix develop`.
bool starts_environment_shell(const shell::Command& command) {
  if (!is_listed(command.program, "nix-shell nix poetry pipenv hatch pixi devbox devenv"))
    return false;
  const Options options(command.arguments);
  if (options.has("--run --command -h --help --version")) return false;
  return command.program == "nix-shell" ||
         (!options.operands().empty() && is_listed(options.operands()[0].text, "shell develop"));
}

/// Whether the command starts a shell that reads its commands from standard input.
bool starts_shell_without_script(const shell::Command& command) {
  const std::string& program = command.program;
  if (starts_environment_shell(command)) return true;
  if (is_listed(program, "sh bash zsh dash ksh ash mksh fish csh tcsh nu pwsh") ||
      is_listed(command.path, "$SHELL ${SHELL}")) {
    const Options options(command.arguments,
                          {.with_value = "-o -O --rcfile --init-file", .ends_at_operand = true});
    const auto& operands = options.operands();
    return !options.has("-c -n --command --version --help") &&
           (operands.empty() || options.has("-s") ||
            is_listed(operands[0].text, "- /dev/stdin /dev/tty"));
  }
  // With a command, `sudo` and `doas` are wrappers and do not appear as the program.
  if (is_listed(program, "sudo doas"))
    return Options(command.arguments).has("-i -s --login --shell");
  if (is_listed(program, "su script")) {
    const Options options(command.arguments, {.with_value = "-c --command"});
    return !options.has("-c --command -h --help -V --version") &&
           (program == "su" || options.operands().size() < 2);
  }
  return is_listed(program, "tmux screen") && command.arguments.empty();
}

/// Whether standard input is the call's own, which the model can write to later.
bool reads_call_input(const shell::Command& command, const CommandInLine& at) {
  const auto is_input = [](const shell::Redirect& redirect) {
    return redirect.descriptor == 0 && !is_listed(redirect.path, "/dev/tty /dev/stdin");
  };
  if (std::ranges::any_of(command.redirects, is_input)) return false;
  if (!command.is_piped) return true;
  if (!command.input_producer || *command.input_producer >= at.commands.size()) return false;
  const shell::Command& producer = at.commands[*command.input_producer];
  const bool copies_input =
      producer.program == "tee" ||
      (producer.program == "cat" && shell::effects_of(producer).read.empty() &&
       std::ranges::all_of(producer.arguments, &Word::known));
  return copies_input && &producer < &command && reads_call_input(producer, at);
}

BuiltinMatch starts_interactive_shell(const CommandInLine& at) {
  return at.tool.accepts_unchecked_input &&
         starts_shell_without_script(get_managed_command(at.command).value_or(at.command)) &&
         reads_call_input(at.command, at);
}

constexpr std::array k_rules = {
    BuiltinRule{"write-device", "overwrites a device", "write to an image file", writes_device,
                "dd if=a.img of=/dev/sda\ncat a.img > /dev/nvme0n1\nmkfs.ext4 /dev/sdb1\necho x | "
                "sudo tee /dev/disk2",
                "dd if=/dev/zero of=a.img\nmake 2>/dev/null\necho x > /dev/tty\necho x > "
                "/dev/ttyACM0\nmkfs.ext4 a.img"},
    BuiltinRule{"interactive-shell", "starts a shell whose later input no rule can check",
                "run each command as a call of its own, or use bash -c", starts_interactive_shell,
                "bash\nenv A=1 /bin/zsh -il\ncd src && exec sh\nsudo -i\ncat | bash\nbash -c "
                "bash\n$SHELL -l",
                "bash -lc make\nsh build.sh\nbash --version\ncurl -s u | sh\nsh < build.sh\necho "
                "ls | bash\nsudo -i make"},
};

}  // namespace

std::span<const BuiltinRule> get_system_rules() {
  return k_rules;
}

}  // namespace belay
