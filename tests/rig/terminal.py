"""A host's interactive interface, running in a private tmux server."""

import os
import re
import signal
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rig.polling import TIMEOUT_SECONDS, wait_until
from rig.sandbox import Argv, Env, Sandbox

COLUMNS, ROWS = 130, 100  # Any wider, and Claude Code opens a side pane.
SETTLE_SECONDS = 0.3
RESEND_SECONDS = 2.0
TMUX_CONFIG = "set -g remain-on-exit on\nset -g status off\nset -s escape-time 0\n"


@dataclass(frozen=True)
class Interface:
    """How to read one host's screen."""

    input_box: re.Pattern[str]  # Its group is the text typed so far.
    started: re.Pattern[str]
    busy: re.Pattern[str]
    dialogs: Mapping[str, Sequence[str]]  # Start-up dialogs by title, and the keys that accept.


class Terminal:
    def __init__(
        self, sandbox: Sandbox, interface: Interface, argv: Argv, env: Env, cwd: Path
    ) -> None:
        self._sandbox = sandbox
        self._interface = interface
        self._socket = sandbox.root / f"tmux-{uuid.uuid4().hex[:8]}"
        config = sandbox.write(sandbox.root / "tmux.conf", TMUX_CONFIG)
        variables = [f"{name}={value}" for name, value in {**sandbox.env, **env}.items()]
        window = ["-x", str(COLUMNS), "-y", str(ROWS), "-c", str(cwd)]
        self._tmux("-f", config, "new-session", "-d", *window, "env", "-i", *variables, *argv)

    def screen(self) -> str:
        """What is shown, with what has scrolled off the top."""
        lines = self._tmux("capture-pane", "-p", "-J", "-S", "-").splitlines()
        return "\n".join(line.rstrip() for line in lines).strip("\n")

    def shows(self, text: str) -> bool:
        """Ignores white space, since the hosts wrap and indent lines themselves."""
        return "".join(text.split()) in "".join(self.screen().split())

    def input_text(self) -> str | None:
        """What the input box holds, or None while there is no input box."""
        found = self._interface.input_box.search(self.screen())
        return (found[1] or "").strip() if found else None

    def has_exited(self) -> bool:
        return self._tmux("display-message", "-p", "#{pane_dead}").strip() == "1"

    def wait_for(self, text: str, timeout: float = TIMEOUT_SECONDS) -> None:
        self._wait(lambda: self.shows(text), repr(text), timeout)

    def wait_started(self) -> None:
        """Accepts the start-up dialogs and returns once the host takes input."""
        self._wait_steady(self._accept_dialog_or_see_start, "the host to start")

    def wait_idle(self) -> None:
        """Waits for a turn that has visibly begun to end, its Stop hooks included."""
        self._wait_steady(lambda: not self._interface.busy.search(self.screen()), "an idle host")

    def keys(self, *keys: str) -> None:
        """Presses keys, by their tmux names: Enter, Escape, BTab, C-c."""
        self._tmux("send-keys", *keys)

    def paste(self, text: str) -> None:
        """Adds to the input box without sending it."""
        before = self.input_text()
        self._tmux("load-buffer", "-", input=text)
        self._tmux("paste-buffer", "-p", "-d")
        self._wait(lambda: self.input_text() != before, "the text in the input box")

    def submit(self, text: str = "") -> None:
        """Adds to the input box and sends it. Claude Code takes a long text for a paste."""
        if text:
            self.paste(text)
        # The rest of the screen changes by itself, and a blocked prompt is put back in the box.
        self._press_until_change(
            ["Enter"], lambda: (self.input_text(), self.screen().lower().count("blocked by hook"))
        )

    def accept(self, question: str) -> None:
        """Takes a dialog's first choice."""
        self.wait_for(question)
        self._press_until_change(["Enter"], partial(self.shows, question))

    def clear_input(self) -> None:
        """Empties the input box, where Claude Code puts a blocked prompt back."""
        if self.input_text():
            self.keys("C-c")
            self._wait(lambda: self.input_text() == "", "an empty input box")

    def quit(self) -> None:
        """Leaves as a user would, so that SessionEnd hooks run."""
        self.wait_idle()
        self.clear_input()
        self.submit("/exit")
        self._wait(self.has_exited, "the host to exit")

    def close(self) -> None:
        # Left to the hang-up, a host goes on writing while its HOME is being removed.
        if not self.has_exited():
            group = int(self._tmux("display-message", "-p", "#{pane_pid}"))
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)
        self._tmux("kill-server")

    def _accept_dialog_or_see_start(self) -> bool:
        for title, keys in self._interface.dialogs.items():
            if self.shows(title):
                self._press_until_change(keys, partial(self.shows, title))
                return False
        return bool(self._interface.started.search(self.screen()))

    def _press_until_change(self, keys: Sequence[str], observe: Callable[[], object]) -> None:
        """Hosts drop a key that comes just as a dialog opens or straight after a paste."""
        before = observe()
        pressed_at = -RESEND_SECONDS

        def took_effect() -> bool:
            nonlocal pressed_at
            # Twice, since one look can fall in the middle of a redraw.
            if observe() != before and observe() != before:
                return True
            if time.monotonic() - pressed_at > RESEND_SECONDS:
                self.keys(*keys)
                pressed_at = time.monotonic()
            return False

        self._wait(took_effect, f"{keys} to take effect")

    def _wait_steady(self, condition: Callable[[], bool], what: str) -> None:
        """A condition can hold for a moment between two frames, so it has to last."""
        failed_at = time.monotonic()

        def has_lasted() -> bool:
            nonlocal failed_at
            if not condition():
                failed_at = time.monotonic()
            return time.monotonic() - failed_at > SETTLE_SECONDS

        self._wait(has_lasted, what)

    def _wait(
        self, condition: Callable[[], bool], what: str, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        def explain() -> str:
            return f"waiting for {what}; the screen shows:\n{self.screen()}"

        wait_until(lambda: condition() or self.has_exited(), explain, timeout)
        if self.has_exited():
            assert condition(), f"the program exited while {explain()}"

    def _tmux(self, *args: str | Path, input: str = "") -> str:
        result = self._sandbox.run("tmux", "-u", "-S", self._socket, *args, input=input)
        assert result.returncode == 0, result.stderr
        return result.stdout
