"""Puts the real checkers on a sandbox's PATH. A missing one fails the test."""

import difflib
import shutil
import subprocess
import uuid
from pathlib import Path
from typing import Any

from rig.hook_session import Answer, HookSession
from rig.sandbox import CHECKOUT, Sandbox

FOLDERS = (CHECKOUT / "build/venv/bin", CHECKOUT / "tests/linters/node_modules/.bin")


def provide(sandbox: Sandbox, name: str) -> None:
    if name == "cargo":
        # rustup's stand-ins would look for their toolchain in the sandbox's HOME.
        sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
        for program in ("cargo", "rustc"):
            sandbox.link(program, (Path(sysroot) / "bin" / program).resolve(strict=True))
        return
    found = shutil.which(name, path=":".join(map(str, FOLDERS))) or shutil.which(name)
    assert found, f"{name} is missing: run scripts/setup"
    sandbox.link(name, Path(found).resolve())


def configure(sandbox: Sandbox, lint: str = "", allowed: bool = True, wait: int = 50) -> None:
    """The long wait keeps a loaded machine from making findings late."""
    allow = f'allow = ["{sandbox.repo}"]\n' if allowed else ""
    sandbox.user_config(f"{allow}[lint]\nwait = {wait}\n{lint}")


def edit(session: HookSession, files: dict[str, str], announce: bool = True) -> Answer:
    """Changes files as the host would. Without `announce`, no event comes before the edit."""
    call: dict[str, Any] = {"tool_use_id": uuid.uuid4().hex}
    patch = ["*** Begin Patch"]
    response: dict[str, str | None] = {}
    for name, text in files.items():
        path = session.cwd / name
        before = path.read_text() if path.exists() else None
        lines = list(difflib.unified_diff((before or "").splitlines(), text.splitlines()))[2:]
        patch.append(f"*** {'Add' if before is None else 'Update'} File: {name}")
        patch += ["@@" if line.startswith("@@") else line for line in lines]
        response = {"type": "create" if before is None else "update", "originalFile": before}
        call |= session.edit_call(name, text)
    if session.host == "codex":
        call["tool_input"] = {"command": "\n".join([*patch, "*** End Patch\n"])}
    if announce:
        assert not session.send("PreToolUse", **call).blocked
    for name, text in files.items():
        session.sandbox.write(name, text)
    return session.send("PostToolUse", **call, tool_response=response)


def findings(answer: Answer) -> list[str]:
    return answer.to_model.splitlines()[1:]
