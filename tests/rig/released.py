"""The files and `--json` outputs of a released version, and the sandbox that they belong to."""

import fcntl
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rig.sandbox import CHECKOUT, Sandbox

FIXTURES = CHECKOUT / "tests/fixtures/released"
# Stored files contain absolute paths and hashes of them, so each copy is used at this one path.
ROOT = Path("/var/tmp/belay-released")
# A fixture's directory, and its location below ROOT.
DIRECTORIES = {
    "config": "home/.config/belay",
    "state": "home/.local/state/belay",
    "data": "home/.local/share/belay",
    "claude-home": "home/.claude",
    "codex-home": "home/.codex",
    "transcripts": "transcripts",
}
FILES = {"claude.json": "home/.claude.json", "belay.toml": "repo/.belay.toml"}
# Commands that print stored data, by the name of their recorded output.
READ_COMMANDS = {
    "config": "config",
    "inbox-list": "inbox list",
    "loop-status": "loop status",
    "memory-list": "memory list --all",
    "memory-show-edited": "memory show --history use-pnpm",
    "memory-show-rule": "memory show --history no-deploy",
    "memory-show-procedure": "memory show --history reset-database",
    "model-status": "model status",
    "profiles-list": "profiles list",
    "sessions": "sessions",
    "status": "status",
    "why": "why",
}
TRANSCRIPTS = "../transcripts ../samples"
OTHER_COMMANDS = {
    "audit": "audit",
    "doctor": "doctor",
    "memory-search": "memory search database",
    "profiles-learn": "profiles learn",
    "profiles-match": "profiles match invoice",
    "profiles-suggest": f"profiles suggest {TRANSCRIPTS}",
    "replay": f"replay {TRANSCRIPTS}",
    "report": f"report {TRANSCRIPTS}",
    "resume": "resume --dry-run",
    "rules-list": "rules list",
    "rules-test": "rules test 'git push --force'",
    "start": "start --dry-run --profile billing fix the invoice",
    "memory-add": "memory add 'Rotate the logs' --body Weekly.",
    "memory-import": "memory import ../transcripts/notes.md",
}


@contextmanager
def create_sandbox() -> Iterator[Sandbox]:
    """Creates an empty sandbox at ROOT. Concurrent callers take turns."""
    with ROOT.with_suffix(".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(ROOT, ignore_errors=True)
        with Sandbox(ROOT) as sandbox:
            sandbox.write("CLAUDE.md", "@missing.md\n")
            for host, version in (("claude", "2.1.358"), ("codex", "0.177.4")):
                sandbox.write(sandbox.bin / host, f"#!/bin/sh\necho {version}\n").chmod(0o755)
                shutil.copytree(FIXTURES.parent / host / "transcripts", ROOT / "samples" / host)
            yield sandbox


def restore_files(version: str) -> None:
    source = FIXTURES / version
    for name, location in DIRECTORIES.items():
        shutil.copytree(source / name, ROOT / location, copy_function=shutil.copyfile)
    for name, location in FILES.items():
        shutil.copyfile(source / name, ROOT / location)
    # git records no private modes.
    for path in (ROOT / "home").rglob("*"):
        path.chmod(0o700 if path.is_dir() else 0o600)


def run_json_command(sandbox: Sandbox, command: str) -> Any:
    result = sandbox.run("sh", "-c", f"belay {command} --json")
    assert result.stdout, result.stderr
    return json.loads(result.stdout)
