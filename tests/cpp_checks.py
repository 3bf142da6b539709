"""usage: cpp_checks.py CLANG_TIDY FILE...

Runs clang-tidy on each source file and, on Linux, compiles those in src/ for macOS. A check that
passed is cached by the content of the file and of the project's headers that it includes, so the
cache is shared by all clones and survives a checkout. Also rejects two types of one name, which
the linker would merge without an error.
"""

import hashlib
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CACHE_DIRECTORY = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "belay-lint"
INCLUDE_DIRECTORIES = ("src", "tests/unit")
FLAGS = (
    "-std=c++20",
    '-DBELAY_VERSION=""',
    *(f"-I{directory}" for directory in INCLUDE_DIRECTORIES),
    "-isystemdeps/node_modules/tree-sitter/vendor/tree-sitter/lib/include",
    "-isystemdeps/md4c/src",
)
TYPE_DEFINITION = re.compile(r"(?:struct|class|enum class) (\w+(?:::\w+)*)[^;]*\{")
# zig has the headers of macOS and libc++. Of Linux's, only the libraries' own may be visible.
MACOS_DIRECTORY = Path("build/macos")
LIBRARY_HEADERS = (
    "CLI fmt nlohmann re2 tl toml++ yaml-cpp libstemmer.h sha1.h sha2.h sqlite3.h utf8proc.h "
    "zstd.h zstd_errors.h"
)


@dataclass(frozen=True)
class Check:
    source: Path
    argv: tuple[str, ...]
    # The tool's version and configuration.
    tool_identity: str


@cache
def find_direct_includes(path: Path) -> list[Path]:
    names = re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)
    candidates = (
        Path(base, name) for name in names for base in (path.parent, *INCLUDE_DIRECTORIES)
    )
    return [candidate for candidate in candidates if candidate.exists()]


def compute_cache_key(check: Check) -> str:
    inputs = [check.source]
    digest = hashlib.sha256(repr((check.argv, check.tool_identity)).encode())
    for path in inputs:
        digest.update(path.read_bytes())
        inputs += [header for header in find_direct_includes(path) if header not in inputs]
    return digest.hexdigest()


def run_check(check: Check) -> bool:
    stamp = CACHE_DIRECTORY / compute_cache_key(check)
    if stamp.exists():
        return True
    result = subprocess.run(check.argv, capture_output=True, text=True)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def create_tidy_checks(clang_tidy: str, sources: list[Path]) -> list[Check]:
    version = subprocess.check_output([clang_tidy, "--version"], text=True)
    identity = "".join(re.findall("version .*", version)) + Path(".clang-tidy").read_text()
    flags = (*FLAGS, "-isystem/opt/homebrew/include", "-Wno-deprecated-declarations")
    return [
        Check(source, (clang_tidy, "--quiet", str(source), "--", *flags), identity)
        for source in sources
    ]


def create_macos_checks(sources: list[Path]) -> list[Check]:
    include_directory = MACOS_DIRECTORY / "include"
    include_directory.mkdir(parents=True, exist_ok=True)
    for name in LIBRARY_HEADERS.split():
        (include_directory / name).unlink(missing_ok=True)
        (include_directory / name).symlink_to(f"/usr/include/{name}")
    os.environ["ZIG_GLOBAL_CACHE_DIR"] = str(MACOS_DIRECTORY / "cache")
    zig = ("python", "-m", "ziglang")
    version = subprocess.check_output([*zig, "version"], text=True)
    flags = "-target aarch64-macos -O0 -g0 -fno-sanitize=all -Wall -Wextra -Werror"
    compiler = (*zig, "c++", *flags.split(), "-Wno-missing-field-initializers", *FLAGS)
    compiler += (f"-isystem{include_directory}", "-c")
    return [
        Check(
            path, (*compiler, str(path), f"-o{MACOS_DIRECTORY}/{'-'.join(path.parts)}.o"), version
        )
        for path in sources
        if path.parts[0] == "src"
    ]


def find_duplicate_types(files: tuple[str, ...]) -> list[str]:
    definitions = defaultdict(list)
    for file in files:
        namespaces: list[str] = []
        for line in Path(file).read_text().splitlines():
            if match := re.match(r"namespace ?([\w:]*) ?\{$", line):
                namespaces.append(match[1])
            elif line.startswith("}  // namespace"):
                namespaces.pop()
            elif (match := TYPE_DEFINITION.match(line)) and "" not in namespaces:
                definitions["::".join([*namespaces, match[1]])].append(file)
    return [f"{name} is defined in {paths}" for name, paths in definitions.items() if paths[1:]]


def main(clang_tidy: str, *files: str) -> int:
    if duplicates := find_duplicate_types(files):
        sys.exit("\n".join(duplicates))
    CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)
    sources = sorted(Path(file) for file in files if file.endswith(".cpp"))
    checks = create_tidy_checks(clang_tidy, sources)
    if sys.platform == "linux":
        checks += create_macos_checks(sources)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(run_check, checks)).count(False) > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
