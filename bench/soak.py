"""usage: scripts/bench soak [EVENTS]

Twenty sessions do harmless work at once while their HOME is filled, made read-only, damaged and
locked, and their hooks are killed. Needs Linux, for a mount namespace. Fails on any broken promise.
"""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from rig import PROFILES, HookSession, Json, Sandbox
from rig.memory_client import Memory, request
from rig.sandbox import BELAY_BINARY

SESSIONS = 20
EVENTS_IN_A_SESSION = 500
SHARE_KILLED = 0.02
HOME_MEGABYTES = 128
TALLY: Counter[str] = Counter()
BROKEN: Counter[str] = Counter()


class Worker(HookSession):
    """A session whose calls may be killed, and that remembers what was acknowledged."""

    def __init__(self, sandbox: Sandbox, seed: int) -> None:
        super().__init__(sandbox, ("claude", "codex")[seed % 2], {"BELAY_PROFILE": "fix"})
        self.chance = random.Random(seed)
        self.parked: list[str] = []
        self.saved: list[str] = []

    def call(self, message: Json, *args: str) -> Json | None:
        """None if it was killed."""
        pipe = subprocess.PIPE
        env = self.sandbox.env | self.env
        with subprocess.Popen(
            [BELAY_BINARY, *args], env=env, cwd=self.cwd, stdin=pipe, stdout=pipe, bufsize=0
        ) as process:
            assert process.stdin and process.stdout
            process.stdin.write(json.dumps(message).encode() + b"\n")
            process.stdin.close()
            if self.chance.random() < SHARE_KILLED:
                time.sleep(self.chance.random() / 200)
                process.kill()
            output = process.stdout.read()
        TALLY["killed" if process.returncode == -9 else "answered"] += 1
        if process.returncode not in (0, -9):
            BROKEN[f"{args[0]} exited with {process.returncode}"] += 1
        return None if process.returncode else json.loads(output or "{}")

    def exchange(self, payload: Json) -> Json | None:
        return self.call(payload, "hook", "--host", self.host)

    def act(self, name: str) -> None:
        draw = self.chance.random()
        if draw < 0.005:
            arguments = {"slug": name, "title": name, "body": name, "check_conflicts": False}
            reply = self.call(request("tools/call", name="mem_write", arguments=arguments), "mcp")
            if reply and not reply["result"]["isError"]:
                self.saved.append(name)
        elif draw < 0.01:
            if "belay: parked" in self.prompt(f"park: {name}.").to_user:
                self.parked.append(name)
        elif draw < 0.015:
            payload = self.payload("PreToolUse", tool_name="Bash")
            answer = self.exchange(payload | {"tool_input": {"command": "git push --force"}})
            if answer is not None and "deny" not in json.dumps(answer):
                BROKEN["a forced push was let through"] += 1
        elif (reason := self.work(name, draw)) is not None:
            BROKEN[f"blocked: {reason}"] += 1

    def work(self, name: str, draw: float) -> str | None:
        """The reason, if something harmless was blocked."""
        if draw < 0.1:
            answer = self.prompt(f"Why does the login crash for {name}?")
        elif draw < 0.15:
            answer = self.stop("Here is what I found.")
        elif draw < 0.55:
            answer = self.before(f"cat {name}.txt | grep -c login")
        elif draw < 0.6:
            answer = self.ran(f"./{name}", 127, f"bash: {name}: command not found")
        elif draw < 0.7:
            answer = self.edited(f"{self.id}.txt", name)
        else:
            answer = self.ran(f"ls {name}", 0, name)
        return answer.reason[:100] if answer.blocked else None


def run_session(sandbox: Sandbox, number: int) -> Worker:
    worker = Worker(sandbox, number)
    worker.record_turn("Fix the login crash", "Looking.")
    worker.start()
    for event in range(EVENTS_IN_A_SESSION - 2):
        worker.act(f"s{number}e{event}")
    worker.send("SessionEnd")
    return worker


def mount(*args: str | Path) -> None:
    subprocess.run(["mount", *args], check=True)


@contextmanager
def full_disk(home: Path) -> Iterator[None]:
    with suppress(OSError), (home / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(1 << 20))
    yield
    (home / "ballast").unlink()


@contextmanager
def read_only(home: Path) -> Iterator[None]:
    # Made read-only elsewhere first: a mount with a file open for writing cannot be.
    view = home.with_name("view")
    view.mkdir(exist_ok=True)
    mount("--bind", "-o", "ro", home, view)
    mount("--move", view, home)
    yield
    subprocess.run(["umount", "--lazy", home], check=True)


@contextmanager
def truncated_state(home: Path) -> Iterator[None]:
    for file in (home / ".local/state/belay").rglob("*"):
        with suppress(OSError):
            if random.random() < 0.3 and file.is_file():
                os.truncate(file, random.randint(0, file.stat().st_size))
    yield


@contextmanager
def locked_database(home: Path) -> Iterator[None]:
    with closing(sqlite3.connect(home / ".local/share/belay/memory.db", timeout=60)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


FAULTS: list[Callable[[Path], AbstractContextManager[None]]] = [
    full_disk,
    read_only,
    truncated_state,
    locked_database,
]


def soak(sandbox: Sandbox, events: int) -> list[Worker]:
    with ThreadPoolExecutor(SESSIONS) as pool:
        sessions = [
            pool.submit(run_session, sandbox, number)
            for number in range(events // EVENTS_IN_A_SESSION)
        ]
        while not all(session.done() for session in sessions):
            fault = FAULTS[TALLY["faults"] % len(FAULTS)]
            time.sleep(2)
            with fault(sandbox.home):
                time.sleep(1)
            TALLY["faults"] += 1
    return [session.result() for session in sessions]


def processes_of(home: Path) -> int:
    count = 0
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            count += f"HOME={home}\0".encode() in environment.read_bytes()
    return count


def audit(sandbox: Sandbox, workers: list[Worker]) -> None:
    inbox = sandbox.belay("inbox", "list").stdout
    listed = json.loads(Memory(sandbox).run("list", "--json", "--limit", "1000000"))
    slugs = {record["slug"] for record in listed}
    parked = [name for worker in workers for name in worker.parked]
    saved = [name for worker in workers for name in worker.saved]
    TALLY.update({"ideas parked": len(parked), "records saved": len(saved)})
    BROKEN["nothing was acknowledged"] = not (parked and saved)
    BROKEN["ideas lost"] = sum(f" {name}." not in inbox for name in parked)
    BROKEN["records lost"] = sum(name not in slugs for name in saved)
    with closing(sqlite3.connect(sandbox.home / ".local/share/belay/memory.db")) as database:
        BROKEN["damaged database"] = database.execute("PRAGMA integrity_check").fetchone() != (
            "ok",
        )
    time.sleep(2)
    BROKEN["processes left"] = processes_of(sandbox.home)
    for part in ("state", "share"):
        files = (sandbox.home / ".local" / part).rglob("*")
        TALLY[f"KB in {part}"] = sum(file.stat().st_size for file in files) // 1000


def main() -> None:
    if "BELAY_SOAK_MOUNTS" not in os.environ:
        argv = ["unshare", "-rm", sys.executable, "-m", "bench.soak", *sys.argv[1:]]
        os.execvpe("unshare", argv, os.environ | {"BELAY_SOAK_MOUNTS": "own"})
    with Sandbox() as sandbox:
        mount("-t", "tmpfs", "-o", f"size={HOME_MEGABYTES}m", "home", sandbox.home)
        sandbox.user_config(PROFILES)
        Memory(sandbox).add("first", "The login form is in login.py")
        audit(sandbox, soak(sandbox, int(sys.argv[1]) if sys.argv[1:] else 200_000))
        subprocess.run(["umount", "--lazy", sandbox.home], check=True)
    for name, count in (TALLY + BROKEN).items():
        print(f"{count:>8} {name}")
    sys.exit("A promise was broken." if +BROKEN else None)


if __name__ == "__main__":
    main()
