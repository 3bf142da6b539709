"""Times whole processes against each other in one run."""

import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rig import HookSession, Json, Sandbox
from rig.sandbox import BELAY_BINARY, CHECKOUT

RACE = CHECKOUT / "build/release/belay_race"
PEERS = CHECKOUT / "bench/peers"


@dataclass(frozen=True)
class Entrant:
    name: str
    argv: Sequence[str | Path]
    input: str = field(default="", repr=False)


@dataclass(frozen=True)
class Timing:
    wall_ms: float
    cpu_ms: float
    peak_mb: float


FLOOR = Entrant("true", ["/usr/bin/true" if sys.platform == "darwin" else "/bin/true"])


def install_peers() -> None:
    flags = ["--silent", "--ignore-scripts", "--no-package-lock"]
    subprocess.run(["npm", "install", *flags], cwd=PEERS, check=True)


def hook(name: str, session: HookSession, payload: Json) -> Entrant:
    argv: list[str | Path] = [BELAY_BINARY, "hook", "--host", session.host]
    return Entrant(f"{session.host} {name}", argv, json.dumps(payload))


def race(
    sandbox: Sandbox, entrants: Sequence[Entrant], rounds: int, env: Mapping[str, str]
) -> dict[str, Timing]:
    words: list[str | Path] = [RACE, str(rounds)]
    for number, entrant in enumerate(entrants):
        words += [
            sandbox.write(sandbox.root / f"input/{number}", entrant.input),
            *entrant.argv,
            ";",
        ]
    output = subprocess.check_output(words, env={**sandbox.env, **env}, cwd=sandbox.repo, text=True)
    rows = [[int(word) for word in line.split()] for line in output.splitlines()]
    return {
        entrant.name: Timing(wall / 1000, cpu / 1000, peak / 1024)
        for entrant, (wall, cpu, peak) in zip(entrants, rows, strict=True)
    }


def print_beside_floor(timings: Mapping[str, Timing]) -> None:
    floor = timings[FLOOR.name].wall_ms
    for name, timing in timings.items():
        ratio = timing.wall_ms / floor
        print(f"{name:<44}{timing.wall_ms:8.2f} ms{ratio:7.2f}x{timing.peak_mb:7.1f} MB")
