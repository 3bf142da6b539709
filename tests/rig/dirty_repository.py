"""A repository with uncommitted, untracked, ignored and unpushed work, for the rules' tests."""

import json

from rig.hook_session import HookSession
from rig.sandbox import Env, Sandbox

SETUP = """
set -eu
write() { mkdir -p "$(dirname "$1")"; echo "${2:-$1}" > "$1"; }
printf '%s\\n' .env dist/ node_modules/ '*.pyc' generated/ state/ > .gitignore
for file in src/main.c src/util.c docs/guide.md docs/old.md; do write $file; done
git add . && git commit -qm Sources
git init -q --bare -b main ../origin.git && git remote add origin ../origin.git
git branch merged
git checkout -qb feature && write feature.c && git add . && git commit -qm Feature
git checkout -q main && git push -q origin main merged feature
git checkout -qb local && write local.c && git add . && git commit -qm Local && git checkout -q main
git clone -q ../origin.git lib && git -C lib commit -q --allow-empty -m Unpushed
git clone -q ../origin.git mirror
write src/main.c modified
for file in photos/a.jpg 'photos/b c.jpg' notes.txt .env dist/app.js node_modules/x/index.js \\
  src/main.pyc generated/api.c state/app.sqlite build/main.o docs/__pycache__/a.bin; do
  write "$file"
done
"""


def create_dirty_repository(sandbox: Sandbox) -> None:
    result = sandbox.run("sh", "-c", SETUP)
    assert result.returncode == 0, result.stderr


def get_denying_rule(sandbox: Sandbox, command: str, env: Env | None = None) -> str:
    """Judges `command` without running it. Returns the rule's id, or "" if it passes."""
    result = sandbox.belay("rules", "test", "--json", command, env=env)
    assert result.returncode == 0, result.stderr
    return str(json.loads(result.stdout)["rule"])


def run_as_agent(session: HookSession, command: str) -> None:
    """Runs `command` in the sandbox between the two hook events of a tool call."""
    assert not session.before(command).blocked, command
    result = session.sandbox.run("sh", "-c", command)
    assert result.returncode == 0, result.stderr
    session.ran(command)
