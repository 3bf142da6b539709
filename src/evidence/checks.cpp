#include "evidence/checks.hpp"

#include <span>

#include "core/facts.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::string_view k_test_programs =
    "pytest py.test unittest nose2 tox nox jest vitest mocha ava tap karma jasmine playwright "
    "cypress "
    "rspec phpunit pest ctest bats prove gotestsum ginkgo behave busted doctest";
constexpr std::string_view k_build_programs =
    "gcc g++ cc c++ clang clang++ rustc javac kotlinc swiftc ghc msbuild xcodebuild webpack "
    "esbuild "
    "rollup tsup py_compile compileall sphinx-build hugo goreleaser";
constexpr std::string_view k_lint_programs =
    "ruff flake8 pylint mypy pyright basedpyright ty black isort eslint biome oxlint prettier "
    "stylelint "
    "golangci-lint staticcheck gofmt gofumpt rustfmt clang-tidy clang-format cppcheck shellcheck "
    "shfmt "
    "rubocop phpstan hadolint yamllint actionlint tflint markdownlint markdownlint-cli2 pre-commit "
    "lefthook swiftlint ktlint lint-staged";
constexpr std::string_view k_type_checkers = "tsc tsgo vue-tsc svelte-check";
/// They run the program that their next word names.
constexpr std::string_view k_runners =
    "npx bunx pnpx uvx pipx uv poetry pipenv pdm hatch rye bundle coverage python python3 py "
    "bash sh zsh node tsx ts-node ruby perl php pwsh powershell xvfb-run dotenv cross-env rtk "
    "valgrind";
/// Their words name a task, and the name tells its kind.
constexpr std::string_view k_task_programs =
    "npm pnpm yarn bun deno make gmake ninja just task mise rake cargo go mvn mvnw gradle gradlew "
    "dotnet "
    "bazel bazelisk swift mix sbt lein stack cabal zig dart flutter composer turbo nx lerna ng "
    "next vite "
    "astro nuxt cmake meson terraform tofu helm rails manage.py artisan pixi dune rebar3";
/// The command that they run stands somewhere after their own flags and a name.
constexpr std::string_view k_environments =
    "docker podman docker-compose kubectl nix conda mamba micromamba";
constexpr std::string_view k_not_a_task =
    "install add remove uninstall update upgrade init new create get mod list ls info view why "
    "clean "
    "publish generate gen dev start serve watch logs ps pull push";

std::uint8_t kinds_in_name(std::string_view name) {
  std::uint8_t kinds = 0;
  std::string spaced;
  for (const char letter : name) {
    // Gradle and sbt write `testDebugUnitTest`.
    if (letter >= 'A' && letter <= 'Z' && !spaced.empty() && spaced.back() >= 'a') spaced += ' ';
    spaced += letter;
  }
  const std::string lowered = lower_ascii(spaced);
  const Views parts = split(lowered, "-_:./ ");
  // `clean-test` and `make_test_data` only prepare for a check.
  if (!parts.empty() && (is_listed(parts.front(), "clean gen generate seed setup") ||
                         is_listed(parts.back(), "data fixtures db clean setup")))
    return 0;
  for (const std::string_view part : parts) {
    if (is_listed(part,
                  "test tests spec specs e2e unit eunit nextest coverage smoke runtest runtests "
                  "unittests"))
      kinds |= k_tests;
    if (is_listed(part, "build compile assemble package bundle all")) kinds |= k_build;
    if (is_listed(part, "lint linter clippy vet fmt format analyze typecheck types tsc"))
      kinds |= k_lint;
    if (is_listed(part, "check checks verify validate ci precommit preflight qa"))
      kinds |= k_any_check;
    if (part == "typecheck" || part == "tsc") kinds |= k_build;
  }
  return kinds;
}

std::uint8_t kinds_of(std::string_view path, std::span<const std::string_view> words);

std::uint8_t kinds_in_environment(std::span<const std::string_view> words) {
  bool runs_one = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!runs_one && words[i] == "build") return k_build;
    // A compose service is often named for its job.
    if (const std::uint8_t kinds = runs_one ? kinds_of(words[i], words.subspan(i + 1)) : 0)
      return kinds;
    if (runs_one && i + 1 == words.size() && is_in("run", words)) return kinds_in_name(words[i]);
    runs_one = runs_one || is_listed(words[i], "run exec develop shell");
  }
  return 0;
}

bool skips_tests(std::span<const std::string_view> words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (is_listed(words[i],
                  "-DskipTests -DskipTests=true -Dmaven.test.skip -Dmaven.test.skip=true"))
      return true;
    if (i > 0 && words[i] == "test" && is_listed(words[i - 1], "-x --exclude-task")) return true;
  }
  return false;
}

std::uint8_t kinds_of_task(std::string_view program, std::span<const std::string_view> words) {
  const bool is_jvm = is_listed(program, "mvn mvnw gradle gradlew");
  if (is_jvm && skips_tests(words)) return k_build;
  std::uint8_t kinds = 0;
  bool has_task = false;
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::string_view word = words[i];
    if (word == "--build")
      return k_build | kinds_of_task("make", words.subspan(std::min(i + 2, words.size())));
    if (is_listed(word, "-C -f -j --prefix --cwd --dir --filter -F -w --workspace -p")) ++i;
    if (word.starts_with('-') || word.starts_with('+') || contains(word, "=") ||
        is_listed(word, "run run-script exec dlx x compose"))
      continue;
    if (program == "npm" && word == "ci" && i == 0) return 0;
    // Their life cycles run the tests on the way.
    if (is_jvm && is_listed(word, program.starts_with("mvn") ? "install package" : "build"))
      return k_tests;
    if (program == "cargo" && word == "t") return k_tests;
    if (!has_task && is_listed(word, k_not_a_task) && !is_jvm && !is_listed(program, "make gmake"))
      return 0;
    // `cargo check` compiles, and runs no test.
    if (program == "cargo" && word == "check") return k_build | k_lint;
    if (program == "cargo" || program == "go")
      return word.find_first_of("./") == std::string_view::npos ? kinds_in_name(word) : 0;
    kinds |= word == "t" ? std::uint8_t{k_tests} : kinds_in_name(word);
    if (!has_task) kinds |= kinds_of(word, words.subspan(i + 1));
    has_task = true;
  }
  return !has_task && is_listed(program, "make gmake ninja") ? std::uint8_t{k_build} : kinds;
}

std::uint8_t kinds_of(std::string_view path, std::span<const std::string_view> words) {
  std::string_view program = name_of(path);
  program = program.substr(0, program.starts_with("python3.") ? 7 : program.find('@', 1));
  if (program.ends_with(".exe")) program.remove_suffix(4);
  if (is_listed(program, k_test_programs))
    return words.empty() || !is_listed(words[0], "install codegen open init show-report") ? k_tests
                                                                                          : 0;
  if (program == "xcodebuild" && is_in("test", words)) return k_tests;
  if (is_listed(program, k_environments)) return kinds_in_environment(words);
  if (is_listed(program, k_build_programs)) return k_build;
  if (is_listed(program, k_lint_programs)) return k_lint;
  if (is_listed(program, k_type_checkers)) return k_lint | k_build;
  if (is_listed(program, k_task_programs)) return kinds_of_task(program, words);
  if (program == "gh") return is_in("checks", words) || is_in("watch", words) ? k_any_check : 0;
  if (is_listed(program, k_runners)) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string_view word = words[i];
      if (word == "--test") return k_tests;
      if (is_listed(word, "-n --check -l") && is_listed(program, "bash sh node ruby php"))
        return k_build | k_lint;
      if (is_listed(word, "-c -e")) return 0;
      if (is_listed(word, "--with --project --directory --extra --group --python -p")) ++i;
      if (!word.starts_with('-') && !is_listed(word, "run exec proxy"))
        return kinds_of(word, words.subspan(i + 1));
    }
    return 0;
  }
  // A script of the project's own: scripts/test, run_tests.sh, tests/smoke.py.
  const bool is_script =
      contains(path, "/") ? !is_listed(path, "/usr/bin/test /bin/test") : contains(program, ".");
  if (!is_script) return 0;
  const std::uint8_t by_name = kinds_in_name(program.substr(0, program.rfind('.')));
  if (by_name != 0) return by_name;
  if (is_listed(name_of(parent_of(path)), "test tests .ci")) return k_tests;
  return words.empty() || words[0].starts_with('-') || contains(words[0], "/")
             ? 0
             : kinds_in_name(words[0]);
}

/// Whether "3 failed" or the like stands in the text, with a count above zero.
bool counts_some(std::string_view text, std::string_view noun) {
  for (auto at = text.find(noun); at != std::string_view::npos; at = text.find(noun, at + 1)) {
    const std::string_view before = trim(text.substr(0, at));
    const auto count = to_integer(before.substr(before.find_last_not_of("0123456789") + 1));
    if (count.value_or(0) > 0) return true;
  }
  return false;
}

bool has_line_starting(std::string_view output, std::initializer_list<std::string_view> starts) {
  const Views lines = split_lines(output);
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
    return std::any_of(starts.begin(), starts.end(),
                       [&](std::string_view start) { return trim(line).starts_with(start); });
  });
}

}  // namespace

std::uint8_t check_kinds(const shell::Command& command) {
  Views words;
  for (const shell::Word& word : command.arguments) {
    if (is_listed(word.text,
                  "--help --version --collect-only --co --fixtures --dry-run --list --list-tests "
                  "--listTests --no-run"))
      return 0;
    words.emplace_back(word.text);
  }
  const std::uint8_t kinds = kinds_of(command.path, words);
  // Tests that run have been built.
  return (kinds & k_tests) != 0 ? kinds | k_build : kinds;
}

std::string check_signature(const shell::Command& command) {
  std::string words = command.program;
  bool is_count = false;
  for (const shell::Word& word : command.arguments) {
    const std::string_view flag = std::string_view(word.text).substr(0, word.text.find('='));
    const bool is_cosmetic =
        is_listed(flag, "-q -v -vv -s -x --quiet --verbose --silent --color --no-color --tb") ||
        flag.starts_with("-j") || (is_count && to_integer(flag));
    is_count = flag == "-j";
    const bool is_implied = flag == "run" && is_listed(command.program, "npm pnpm yarn");
    if (!is_cosmetic && !is_implied) words += " " + word.text;
  }
  return fingerprint(words);
}

bool waits_a_while(const shell::Script& script) {
  constexpr double k_shortest_wait_seconds = 3;
  return std::any_of(
      script.commands.begin(), script.commands.end(), [](const shell::Command& command) {
        if (command.program != "sleep" || command.arguments.empty()) return false;
        const std::string& time = command.arguments[0].text;
        return time.ends_with('m') || std::strtod(time.c_str(), nullptr) >= k_shortest_wait_seconds;
      });
}

bool output_shows_failure(std::string_view output) {
  return counts_some(output, "fail") || counts_some(output, "error") ||
         has_line_starting(output, {"FAIL", "--- FAIL", "error:", "error[", "npm ERR!", "npm error",
                                    "not ok", "[  FAILED  ]", "BUILD FAIL"}) ||
         contains(output, ": *** ") || contains(output, ": error") ||
         contains(output, "result: FAILED") || contains(output, "command not found") ||
         contains(output, "No module named");
}

bool output_shows_success(std::string_view output) {
  return counts_some(output, "pass") || contains(output, "result: ok") ||
         has_line_starting(output, {"OK", "ok ", "ok\t", "PASS", "[  PASSED  ]", "BUILD SUCCESS",
                                    "All checks passed", "Success"});
}

bool output_counts_passed_tests(std::string_view output) {
  return counts_some(output, "pass") && !output_shows_failure(output);
}

}  // namespace belay
