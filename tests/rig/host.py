"""The one interface through which tests drive either host."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from rig.model import ScriptedModel
from rig.sandbox import CHECKOUT, Argv, Completed, Env, Sandbox
from rig.terminal import Interface, Terminal

HOSTS_BIN = CHECKOUT / "tests/hosts/node_modules/.bin"


class Host(ABC):
    """Puts the host on the sandbox's PATH and points it at its own scripted model."""

    name: str
    hooks_file_name: str
    interface: Interface
    interactive_argv: Argv

    def __init__(self, sandbox: Sandbox, model: ScriptedModel) -> None:
        self.sandbox = sandbox
        self.model = model
        self.config_dir = sandbox.home / f".{self.name}"
        self.hooks_file = self.config_dir / self.hooks_file_name
        sandbox.link(self.name, (HOSTS_BIN / self.name).resolve(strict=True))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.model.close()

    def headless(
        self,
        prompt: str,
        *flags: str,
        resume: bool = False,
        env: Env | None = None,
        cwd: Path | None = None,
    ) -> Completed:
        """Runs one prompt to its end. `resume` continues the latest session."""
        return self.sandbox.run(*self._headless_argv(flags, resume), "--", prompt, env=env, cwd=cwd)

    @contextmanager
    def interactive(
        self, argv: Argv | None = None, env: Env | None = None, cwd: Path | None = None
    ) -> Iterator[Terminal]:
        """Starts the host, or a command that starts it, and waits until it takes input."""
        argv, cwd = argv or self.interactive_argv, cwd or self.sandbox.repo
        with closing(Terminal(self.sandbox, self.interface, argv, env or {}, cwd)) as terminal:
            terminal.wait_started()
            yield terminal

    @abstractmethod
    def transcripts(self) -> list[Path]:
        """The files in which the host has recorded its sessions."""

    @abstractmethod
    def _headless_argv(self, flags: Argv, resume: bool) -> Argv: ...
