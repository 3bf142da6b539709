"""A throwaway HOME and repository, and an environment that holds nothing of the user's."""

import json
import os
import pty
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Self

from rig.polling import TIMEOUT_SECONDS
from rig.script import Json

CHECKOUT = Path(__file__).resolve().parents[2]
BELAY_BINARY = Path(os.environ.get("BELAY_BINARY", CHECKOUT / "build/release/belay")).resolve()
SYSTEM_TOOLS = ("git", "node", "tmux")
GIT_CONFIG = "[user]\nname = Test\nemail = test@example.invalid\n"

Env = Mapping[str, str]
Argv = Sequence[str | Path]
Completed = subprocess.CompletedProcess[str]


class Sandbox:
    def __init__(self, root: Path | None = None) -> None:
        # Not in /tmp, which Codex's sandbox leaves writable, unlike a real HOME.
        self.root = root or Path(tempfile.mkdtemp(prefix="belay-", dir="/var/tmp")).resolve()
        self.home = self.root / "home"
        self.repo = self.root / "repo"
        self.bin = self.root / "bin"
        self.time_limit: float = TIMEOUT_SECONDS
        temporary = self.root / "tmp"
        for folder in (self.home, self.repo, self.bin, temporary):
            folder.mkdir(parents=True)
        self.env = {
            "HOME": str(self.home),
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "TMPDIR": str(temporary),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
        }
        self.link("belay", BELAY_BINARY)
        # Linked one by one: their folders may also hold the user's own hosts.
        for tool in SYSTEM_TOOLS:
            self.link(tool, Path(shutil.which(tool) or f"/usr/bin/{tool}"))
        self.write(self.home / ".gitconfig", GIT_CONFIG)
        self.write("README.md", "# Example\n")
        self.git("init", "--initial-branch=main")
        self.git("add", ".")
        self.git("commit", "-m", "Start the project")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # A test may have left a directory read-only.
        subprocess.run(["chmod", "-R", "u+rwX", self.root], capture_output=True)
        shutil.rmtree(self.root, ignore_errors=True)

    def link(self, name: str, program: Path) -> None:
        """Puts a program on the sandbox's PATH."""
        (self.bin / name).symlink_to(program)

    def write(self, path: str | Path, text: str) -> Path:
        """Writes a file and its folders. A relative path starts at the repository."""
        file = self.repo / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def read(self, path: str | Path) -> str:
        return (self.repo / path).read_text(encoding="utf-8")

    def user_config(self, toml: str) -> Path:
        return self.write(self.home / ".config/belay/config.toml", toml)

    def run(
        self, *argv: str | Path, env: Env | None = None, cwd: Path | None = None, input: str = ""
    ) -> Completed:
        """Runs a program with no terminal. `env` adds to the sandbox's environment."""
        return subprocess.run(
            argv,
            env={**self.env, **(env or {})},
            cwd=cwd or self.repo,
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=self.time_limit,
            start_new_session=True,
        )

    def git(self, *args: str | Path, cwd: Path | None = None) -> str:
        result = self.run("git", *args, cwd=cwd)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def belay(
        self, *args: str | Path, env: Env | None = None, cwd: Path | None = None, input: str = ""
    ) -> Completed:
        return self.run(self.bin / "belay", *args, env=env, cwd=cwd, input=input)

    def belay_on_terminal(
        self, *args: str | Path, answer: str = "", env: Env | None = None, cwd: Path | None = None
    ) -> Completed:
        """Runs belay on a terminal and types one line. All that it showed is in `stdout`."""
        argv = [self.bin / "belay", *args]
        controller, terminal = pty.openpty()
        os.write(controller, f"{answer}\n".encode())
        with ThreadPoolExecutor() as pool:
            shown = pool.submit(_read_until_hangup, controller)
            try:
                result = subprocess.run(
                    argv,
                    env={**self.env, **(env or {})},
                    cwd=cwd or self.repo,
                    preexec_fn=lambda: os.login_tty(terminal),
                    timeout=TIMEOUT_SECONDS,
                )
            finally:
                os.close(terminal)
        return subprocess.CompletedProcess(argv, result.returncode, shown.result(), "")

    def hook(self, host: str, payload: Json, env: Env | None = None) -> Json | None:
        """Calls belay as the host would. None means that it had no opinion."""
        result = self.belay("hook", "--host", host, env=env, input=json.dumps(payload))
        assert result.returncode == 0, result.stderr
        output: Json | None = json.loads(result.stdout) if result.stdout else None
        return output


def _read_until_hangup(controller: int) -> str:
    shown = b""
    with suppress(OSError):  # Linux reports the hang-up as an error.
        while chunk := os.read(controller, 4096):
            shown += chunk
    os.close(controller)
    return shown.decode().replace("\r\n", "\n")
