#include "shell/programs.hpp"

#include <array>

namespace belay::shell {
namespace {

using enum Impact;
using enum Operands;

constexpr std::string_view k_sed_values = "-e -f -l --expression --file";
constexpr std::string_view k_sed_scripts = "-e -f --expression --file";
constexpr std::string_view k_curl_values =
    "-o -H -X -d -F -T -u -A -w -m -b -c -D -e -x -K --output --header --request --data "
    "--dump-header --cookie-jar";
constexpr std::string_view k_wget_values =
    "-O -o -a -P -T -t -U -i -e --output-document --output-file --append-output --directory-prefix";
constexpr std::string_view k_wget_outputs =
    "-O -o -a --output-document --output-file --append-output";
constexpr std::string_view k_installers =
    "npm pnpm yarn bun pip pip3 uv poetry cargo gem bundle composer apt apt-get dnf yum brew conda";

constexpr auto k_programs = std::to_array<Program>({
    {"echo printf sleep true false : test [ [[ (( pwd cd pushd popd export set unset local declare "
     "typeset readonly read shift exit return break continue wait trap type which whereis command "
     "env printenv whoami id uname nproc seq basename dirname realpath readlink tr expr ps pgrep "
     "df free uptime lsof ls du stat man yes jobs shopt exec let"},
    {"date", "", unknown, other, "-d", "-s --set"},
    {"date"},
    {"tree", "", none, other, "-o -L -I -P", "", "", "-o"},
    {"cat tac nl wc rev cmp comm diff file strings od hexdump md5sum sha1sum sha256sum sha512sum "
     "shasum cksum less more zcat",
     "", none, read},
    {"bat batcat most moar moor ov pg pager view vi vim nvim nano glow mdcat rich pygmentize "
     "highlight ccat lolcat hexyl hd pr fmt expand unexpand base32 zless zmore bzcat xzcat zstdcat "
     "sdiff colordiff delta difft",
     "", unknown, read},
    {"head tail", "", none, read, "-n -c --lines --bytes"},
    {"cut paste column fold join", "", none, read, "-d -f -c -b -s -w"},
    {"sort", "", none, read, "-o -k -t -S -T --output", "", "", "-o --output"},
    {"base64", "", none, read, "-o -w", "", "", "-o"},
    {"uniq xxd", "", none, second_written, "-f -s -w -l -c -g"},
    {"rg", "", unknown, other, "", "--pre"},
    {"grep egrep fgrep", "", none, script_then_read,
     "-e -f -m -A -B -C -d --regexp --file --include --exclude --exclude-dir", "",
     "-e -f --regexp --file"},
    {"rg", "", none, script_then_read,
     "-e -f -m -A -B -C -g -t -T -r -M -j --regexp --file --glob --type --max-count --context "
     "--max-depth",
     "", "-e -f --regexp --file --files"},
    {"fd", "", unknown, other, "-e -t -E", "-x -X --exec --exec-batch"},
    {"fd"},
    {"jq", "", none, script_then_read, "-f", "", "-f"},
    {"sed gsed", "", changes, script_then_written, k_sed_values, "-i --in-place", k_sed_scripts},
    {"sed gsed", "", none, script_then_read, k_sed_values, "", k_sed_scripts},
    {"awk gawk mawk", "", none, script_then_read, "-F -v -f -i", "", "-f"},
    {"perl ruby", "", changes, script_then_written, "-e -E -M -I", "-i", "-e -E"},
    {"yq", "", changes, script_then_written, "", "-i --inplace"},
    {"curl", "", changes, other, k_curl_values, "-O --remote-name --remote-name-all"},
    {"curl", "", unknown, other, k_curl_values,
     "-X -d -F -T -K --request --data --data-raw --data-binary --data-urlencode --json --form "
     "--upload-file --config",
     "", "-o --output"},
    {"curl", "", none, other, k_curl_values, "", "",
     "-o -c -D --output --cookie-jar --dump-header"},

    {"wget", "", none, other, k_wget_values, "--spider -V --version -h --help", "", k_wget_outputs},
    {"wget", "", unknown, other, k_wget_values, "-O --output-document", "", k_wget_outputs},
    {"wget", "", changes, other, k_wget_values, "", "", "-P --directory-prefix"},
    {"rsync", "", none, other, "-e -f", "-n --dry-run --list-only --version"},
    {"rsync scp", "", changes},
    {"gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd", "", unknown, other, "",
     "-c -l -t --stdout --list --test --version"},
    {"gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd", "", changes, written, "-o -S -T", "", "",
     "-o"},

    {"tee", "", none, written},
    {"rm rmdir unlink shred rimraf", "", changes, written},
    {"mv", "", changes, written, "-t -S --target-directory", "", "", "-t --target-directory"},
    {"touch mkdir mkfifo truncate", "", changes, written,
     "-m -d -t -r -s --mode --date --reference --size"},
    {"cp ln install", "", changes, copied, "-t -S -m -o -g --target-directory", "", "",
     "-t --target-directory"},
    {"chmod chown chgrp", "", changes, script_then_written, "--reference", "",
     "--reference -x -w -r"},
    {"patch", "", none, other, "", "--dry-run"},
    {"patch", "", changes, other, "-p -i -o -d", "", "", "-o"},
    {"apply_patch", "", changes},
    {"tar", "x xf xvf xzf xzvf xvzf zxf zxvf xjf xJf", changes, other, "-C", "", "", "-C"},
    {"tar", "", changes, other, "-C -f --directory", "-x --extract", "", "-C --directory"},
    {"unzip", "", none, other, "", "-l -p -t"},
    {"unzip", "", changes, other, "-d", "", "", "-d"},

    {"git", "diff blame", none, read, "--output -L -S -G", "", "", "--output"},
    {"git",
     "status log show grep ls-files ls-tree ls-remote rev-parse rev-list cat-file "
     "describe shortlog merge-base show-ref for-each-ref name-rev check-ignore check-attr "
     "diff-tree diff-index diff-files range-diff cherry count-objects version help",
     none, other, "--output", "", "", "--output"},
    {"git", "stash worktree remote submodule notes", none, other, "", "list show get-url status"},
    {"git", "reflog", changes, other, "", "expire delete"},
    {"git", "reflog"},
    {"git", "branch tag", changes, other, "",
     "-d -D -m -M -c -C -u --delete --move --copy --set-upstream-to --unset-upstream"},
    {"git", "branch tag", none, other, "", "-l --list --contains --merged --no-merged --points-at"},
    {"git", "clean push add rm mv", none, other, "-e -o", "-n --dry-run"},
    {"git", "apply", unknown, other, "", "--check --stat --numstat"},
    {"git", "rm mv restore", changes, written, "-s --source"},
    {"git",
     "add commit push pull merge rebase reset checkout switch stash clean apply am cherry-pick "
     "revert init clone branch tag worktree remote submodule update-ref update-index filter-branch "
     "filter-repo gc prune",
     changes},
    {"gh", "pr issue run repo release workflow auth label", none, other, "-R --repo",
     "view list status diff checks watch"},
    {"gh", "api", unknown, other, "-q -H", "-X -f -F --method --field --raw-field --input"},
    {"gh", "api search status"},

    {"gh", "pr issue release repo", changes, other, "-R --repo",
     "create merge close edit delete comment review ready"},

    {"kubectl helm docker podman", "", unknown, other, "", "--dry-run"},
    {"terraform tofu", "apply destroy import", changes},
    {"kubectl", "apply delete create patch replace scale drain", changes, other,
     "-n -f --namespace --context"},
    {"helm", "install upgrade uninstall rollback", changes},
    {"docker podman", "rm rmi push stop kill", changes},

    {k_installers, "", unknown, other, "", "--dry-run"},
    {k_installers, "install i ci add remove uninstall update upgrade sync", changes},
    {"go", "get fmt", changes},
    {"go", "mod", changes, other, "", "tidy vendor"},
    {"black isort rustfmt cargo ruff", "", unknown, other, "", "--check --check-only --diff"},
    {"cargo", "fmt fix", changes},
    {"cargo", "clippy", changes, other, "", "--fix"},
    {"ruff", "format", changes, written, "--config --line-length"},
    {"ruff", "check", changes, written, "--config --select --ignore", "--fix"},
    {"black isort rustfmt", "", changes, written, "-l --line-length --config --edition --profile"},
    {"prettier gofmt goimports shfmt", "", changes, written, "-i --config", "-w --write"},
    {"eslint stylelint rubocop", "", changes, written, "-c --config --ext", "--fix -a -A"},
    {"biome", "check format lint", changes, written, "", "--write --fix"},
    {"clang-format yapf autopep8", "", changes, written, "", "-i --in-place"},
});

}  // namespace

std::span<const Program> known_programs() {
  return k_programs;
}

}  // namespace belay::shell
