#include "fixes/steps.hpp"

#include <fmt/core.h>

#include "core/facts.hpp"
#include "evidence/checks.hpp"
#include "fixes/invocation.hpp"
#include "fixes/steady_text.hpp"
#include "shell/effects.hpp"
#include "state/redact.hpp"
#include "util/paths.hpp"

namespace belay::fixes {
namespace {

using enum FixStep::Kind;

constexpr std::size_t k_step_bytes = 300;
constexpr std::string_view k_setup_files =
    "package.json pyproject.toml setup.py setup.cfg pipfile cargo.toml go.mod go.work gemfile "
    "pom.xml composer.json cmakelists.txt makefile justfile tox.ini pytest.ini conftest.py "
    "tsconfig.json database.yml build.rs .npmrc .nvmrc .tool-versions .python-version .bashrc "
    ".zshrc .profile .ruby-version .gitconfig hosts";
constexpr std::string_view k_config_extensions =
    "toml yaml yml json ini cfg conf properties sh mk cmake";
constexpr std::string_view k_setup_programs =
    "export unset source . ulimit chmod chown chgrp kill pkill killall fuser kill-port systemctl "
    "service launchctl nvm fnm pyenv rbenv rvm asdf sdk rustup corepack conda venv virtualenv "
    "ldconfig createdb createuser dropdb pg_ctl pg_ctlcluster redis-server mongod dockerd colima "
    "ssh-add ssh-keyscan usermod sysctl direnv update-alternatives update-ca-certificates protoc "
    "cmake configure autoreconf ln bundle";
/// In a subcommand, a task's name or a script's name.
constexpr std::string_view k_setup_words =
    "install reinstall i ci add sync lock tidy vendor download downloader fetch get update upgrade "
    "setup "
    "bootstrap init configure config prepare provision generate gen codegen migrate migration "
    "migrations seed reset create up down start restart stop kill rebuild clean prune unlock login "
    "auth pull restore link enable use require deps submodule lfs build trust";
constexpr std::string_view k_asking_words =
    "list ls ps show info status logs inspect view why outdated freeze check doctor version tree "
    "env which whoami search images audit ping current help explain showmigrations policy top";

Strings leading_words(const shell::Command& tool) {
  Strings words;
  for (const shell::Word& word : tool.arguments) {
    if (!word.text.starts_with('-') && words.size() < 3) words.push_back(lower_ascii(word.text));
  }
  return words;
}

bool has_flag(const shell::Command& tool, std::string_view flags) {
  return std::ranges::any_of(tool.arguments,
                             [&](const auto& word) { return is_listed(word.text, flags); });
}

bool names_any(std::string_view name, std::string_view words) {
  return std::ranges::any_of(split(name_of(name), ":-_."),
                             [&](auto part) { return is_listed(part, words); });
}

bool is_probe(const shell::Command& tool, const Strings& words) {
  if (has_flag(tool, "--version -version --help --dry-run") ||
      (words.empty() && has_flag(tool, "-v -V -h -l -p")) ||
      is_listed(tool.program,
                "ss netstat nc ping dig nslookup pg_isready ldd nm otool pkg-config "
                "journalctl getent groups dpkg-query apt-cache locate") ||
      (is_listed(tool.program, "python node ruby perl php") &&
       (words.empty() || has_flag(tool, "-c -e -p -r"))) ||
      (is_listed(tool.program, "fuser") && !has_flag(tool, "-k")) ||
      (is_listed(tool.program, "dpkg ldconfig") && has_flag(tool, "-l -L -s -S -p")))
    return true;
  const std::string line = lower_ascii(shell::to_line(tool));
  if (is_listed(tool.program, "psql mysql sqlite3"))
    return contains(line, "select ") || contains(line, "\\") || contains(line, "show ") ||
           contains(line, " .tables") || contains(line, " .schema") || has_flag(tool, "-l");
  if (tool.program == "git")
    return tool.arguments.size() < 3 && words.size() < 3 && is_in("config", words);
  for (const std::string& word : words) {
    if (is_listed(word.substr(word.rfind(':') + 1), k_asking_words))
      return !is_in("-w", split(line));
    if (names_any(word, k_setup_words) && word != "config" && word != "auth" &&
        !word.starts_with("migrat"))
      break;
  }
  return false;
}

std::optional<FixStep::Kind> kind_of_git(const Strings& words) {
  if (words.empty() || is_listed(words[0], "add commit push tag")) return std::nullopt;
  if (is_listed(words[0], "pull fetch")) return other;
  return is_listed(words[0], "config submodule lfs remote") ? setup : code;
}

std::optional<FixStep::Kind> kind_of(const shell::Command& command) {
  const shell::Command tool = unwrapped(command);
  const Strings words = leading_words(tool);
  const bool sets_shell = is_listed(tool.program, "export unset") && !words.empty();
  if ((only_looks(command) && !sets_shell) || is_probe(tool, words)) return std::nullopt;
  // A process id or a scratch path will mean something else next time.
  if (!words.empty() &&
      ((tool.program == "kill" && to_integer(words.back())) ||
       (is_listed(tool.program, "mkdir touch cp mv") && words.back().starts_with("/tmp/"))))
    return std::nullopt;
  if (tool.program == "git") return kind_of_git(words);
  const auto is_named = [&](std::string_view names) {
    return names_any(tool.program, names) ||
           std::ranges::any_of(words, [&](const auto& word) { return names_any(word, names); });
  };
  if (is_named(
          "fmt format fix prettier black isort gofmt rustfmt patch golden snapshot snapshots") ||
      has_flag(tool, "--fix --write"))
    return code;
  if ((check_kinds(command) & (k_tests | k_lint)) != 0 &&
      !is_named("prepare setup migrate install"))
    return std::nullopt;
  if (is_listed(tool.program, "rm cp mv mkdir touch")) {
    const std::string line = shell::to_line(tool);
    const bool is_tooling = names_any(line, "env lock pid cache example sample") ||
                            contains(line, "node_modules") || contains(line, "cache");
    return is_tooling ? setup : other;
  }
  const bool is_bare_installer = words.empty() && is_listed(tool.program, "yarn pnpm");
  const bool is_own_script = contains(tool.path, "/") && !tool.path.starts_with('/');
  const bool starts_container = is_listed(tool.program, "docker podman") && has_flag(tool, "-d");
  return is_listed(tool.program, k_setup_programs) || is_named(k_setup_words) ||
                 is_bare_installer || is_own_script || starts_container
             ? setup
             : other;
}

/// A file that it fills or edits in place, as opposed to a log of its own output.
std::string edited_by(const shell::Command& command) {
  if (!is_listed(command.program, "sed perl yq cat echo printf tee jq")) return {};
  const Strings written = shell::effects_of(command).written;
  return written.empty() ? "" : written.front();
}

/// What a step does, without how it was launched.
Strings gist_of(std::string_view step) {
  const Views pieces = split(step, "`");
  if (pieces.size() < 2) return {std::string(step)};
  if (step.starts_with("Edit")) return {std::string(pieces[1])};
  const shell::Script script = shell::parse(pieces[1], "/");
  if (script.commands.empty()) return {std::string(step)};
  const shell::Command tool = unwrapped(script.commands.back());
  if (is_listed(tool.program, "kill pkill killall fuser kill-port")) return {"kill"};
  Strings gist;
  for (const auto& assignment : tool.assignments) gist.push_back(assignment.name);
  if (step.starts_with("Run it") && !gist.empty()) return gist;
  const bool exports = tool.program == "export";
  gist = exports ? Strings() : Strings{tool.program == "." ? "source" : tool.program};
  for (const shell::Word& word : tool.arguments) {
    const std::string name = word.text.substr(0, word.text.find_first_of("=@", 1));
    if (name.starts_with('-')) continue;
    const std::string steady = exports ? name : steady_words(name);
    if (!steady.empty()) gist.push_back(is_listed(steady, "i ci add") ? "install" : steady);
  }
  return gist;
}

}  // namespace

bool only_looks(const shell::Command& command) {
  shell::Command bare = command;
  bare.redirects.clear();
  return command.program == "tee" || shell::effects_of(bare).impact == shell::Impact::none;
}

bool only_asks(const shell::Command& command) {
  const shell::Command tool = unwrapped(command);
  return !is_listed(tool.program, "python node ruby perl php") &&
         is_probe(tool, leading_words(tool)) && check_kinds(command) == 0;
}

bool is_shared_edit(const FixStep& step) {
  if (!step.text.starts_with("Edit `")) return false;
  const std::string_view path = split(step.text, "`")[1];
  return !path.starts_with('/') && !names_any(path, "env local");
}

bool is_bypass(const FixStep& step) {
  const std::string text = lower_ascii(step.text);
  return std::ranges::any_of(
      split(
          "husky=0|lefthook=0|skip=|skip_|no_verify|no-verify|reject_unauthorized|insecure|"
          "strict-ssl|sslverify|no-check-certificate|trusted-host|httpsverify|"
          "stricthostkeychecking=no|allow-unauthenticated|gpgsign false|hookspath /dev/null| 777 |"
          "setenforce",
          "|"),
      [&](std::string_view sign) { return contains(text, sign); });
}

std::string quoted_command(std::string line, const std::string& folder, const std::string& root) {
  if (!folder.empty() && folder != root && is_within(folder, root))
    line = fmt::format("cd {} && {}", shell_quote(relative_to(folder, root)), line);
  line = replace_all(replace_all(line, root + "/", "./"), "`", "'");
  return "`" + redacted_excerpt(line, k_step_bytes) + "`";
}

std::optional<FixStep> step_of_edit(const std::string& path, const std::string& root) {
  const std::string name = lower_ascii(name_of(path));
  const std::string extension = extension_of(path);
  const std::string shown = relative_to(path, root);
  const bool is_setup = is_listed(name, k_setup_files) || name.starts_with(".env") ||
                        names_any(name, "requirements dockerfile compose gradle toolchain") ||
                        (names_any(name, "local") && is_listed(extension, k_config_extensions));
  const bool is_scratch =
      !is_within(path, root) && (path.starts_with("/tmp/") || contains(path, "/.claude/"));
  if (!is_setup && (is_scratch || is_listed(extension, "md rst log out"))) return std::nullopt;
  const bool is_config = (is_listed(extension, k_config_extensions) || name.starts_with('.') ||
                          names_any(name, "config settings")) &&
                         !contains(shown, "test");
  return FixStep{"Edit " + quoted_command(shown, "", root), is_setup    ? setup
                                                            : is_config ? other
                                                                        : code};
}

std::optional<FixStep> step_of_command(const shell::Command& command, const shell::Script& script,
                                       const std::string& root) {
  std::string line = written_out(command);
  if (const std::string path = edited_by(command); !path.empty()) {
    auto step = step_of_edit(path, root);
    // What goes into such a file is a secret as often as not.
    if (step && step->kind != code && !name_of(path).starts_with(".env") &&
        is_listed(command.program, "sed perl yq"))
      step->text += " with " + quoted_command(line, "", root);
    return step;
  }
  const auto kind = kind_of(command);
  if (!kind) return std::nullopt;
  if (is_in("xargs", command.wrappers) && &command != script.commands.data()) {
    shell::Command fed = command;
    std::erase_if(fed.arguments, [](const shell::Word& word) { return !word.known; });
    line = fmt::format("{} | xargs {}", written_out(*(&command - 1)), written_out(fed));
  }
  for (const shell::Redirect& redirect : command.redirects) {
    if (redirect.kind == shell::Redirect::Kind::read) line += " < " + redirect.target.text;
  }
  return FixStep{"Run " + quoted_command(line, command.folder, root), *kind};
}

bool is_same_step(std::string_view one, std::string_view other) {
  if (one == other) return true;
  const Strings first = gist_of(one);
  const Strings second = gist_of(other);
  // `pip install a b` does what `pip install a` does.
  const auto covers = [](const Strings& more, const Strings& fewer) {
    return fewer.size() > 2 &&
           std::ranges::all_of(fewer, [&](const auto& word) { return is_in(word, more); });
  };
  return first == second || covers(first, second) || covers(second, first);
}

}  // namespace belay::fixes
