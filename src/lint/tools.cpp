#include "lint/tools.hpp"

#include <array>

#include "util/strings.hpp"

namespace belay::lint {
namespace {

constexpr std::array k_tools = {
    Tool{.name = "syntax",
         .extensions = "json jsonc ipynb toml yaml yml",
         .kind = Kind::syntax,
         .needs_allowing = false},
    Tool{.name = "ruff",
         .extensions = "py pyi ipynb",
         .needs_allowing = false,
         .command = "ruff check --no-fix --no-fix-only --no-cache --force-exclude "
                    "--output-format=concise --stdin-filename {file} -",
         .environment = "RUFF_OUTPUT_FILE="},
    Tool{.name = "mypy",
         .extensions = "py pyi",
         .reach = Reach::package,
         .kind = Kind::mypy,
         .command = "mypy --cache-dir {cache} --no-pretty --no-color-output --no-error-summary"},
    Tool{.name = "pyright", .extensions = "py pyi", .reach = Reach::package, .command = "pyright"},
    Tool{
        .name = "eslint",
        .extensions = "js jsx mjs cjs ts tsx mts cts vue svelte",
        .kind = Kind::eslint,
        .markers = "eslint.config.js eslint.config.mjs eslint.config.cjs eslint.config.ts "
                   "eslint.config.mts eslint.config.cts .eslintrc .eslintrc.js .eslintrc.cjs "
                   ".eslintrc.json .eslintrc.yml .eslintrc.yaml",
        // Without `--cache`, eslint deletes the cache file that it would have used.
        .command =
            "eslint --format json --cache-location {cache}/unused --stdin --stdin-filename {file}"},
    Tool{.name = "tsc",
         .extensions = "ts tsx mts cts",
         .reach = Reach::package,
         .kind = Kind::tsc,
         .markers = "tsconfig.json",
         .command = "tsc --noEmit --pretty false --incremental"},
    Tool{.name = "cargo",
         .extensions = "rs",
         .reach = Reach::package,
         .kind = Kind::cargo,
         .markers = "Cargo.toml",
         .command = "cargo check --quiet --offline --workspace --all-targets --color=never "
                    "--message-format=short --target-dir {cache}/target",
         .environment = "RUSTUP_AUTO_INSTALL=0"},
    Tool{.name = "go",
         .extensions = "go",
         .reach = Reach::package,
         .markers = "go.mod",
         .command = "go vet ./...",
         .environment = "GOPROXY=off GOTOOLCHAIN=local"},
    // SC2148 asks for a first line that names the shell, which a file's extension also does.
    Tool{.name = "shellcheck",
         .extensions = "sh bash",
         .needs_allowing = false,
         .command = "shellcheck --format=gcc --exclude=SC2148,SC1091 -"},
    Tool{.name = "cc",
         .extensions = "c cc cpp cxx h hh hpp hxx",
         .kind = Kind::compiler,
         .environment = "LC_ALL=C CCACHE_DISABLE=1"},
};

}  // namespace

std::span<const Tool> built_in_tools() {
  return k_tools;
}

bool only_reads(std::string_view program) {
  return is_listed(program,
                   "ruff shellcheck shfmt gofmt hadolint yamllint codespell typos xmllint jq grep "
                   "awk sed cat sh bash dash");
}

bool loads_project_code(std::string_view program) {
  return program.starts_with("python") ||
         is_listed(
             program,
             "eslint mypy dmypy pyright basedpyright pylint flake8 pytest tox nox uv uvx poetry "
             "pre-commit "
             "tsc prettier stylelint npm npx pnpm yarn bun bunx deno cargo go golangci-lint make "
             "just cmake ninja clang-tidy "
             "gradle mvn dotnet swift mix bundle rubocop rake perl composer phpstan terraform env");
}

}  // namespace belay::lint
