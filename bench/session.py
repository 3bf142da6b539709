"""Measures what belay adds to a quiet session of a real host: time, and text for the model."""

import json
import statistics
import time

from bench.timing import FLOOR
from rig import Claude, Codex, Sandbox
from rig.footprint import added_text, quiet_session
from rig.memory_client import Memory, request
from rig.sandbox import BELAY_BINARY

CALLS = 200
ROUNDS = 3


def seconds_with(kind: type[Claude | Codex], program: str | None) -> float:
    """`program` is what the wired hooks start. The MCP server is belay's either way."""
    with Sandbox() as sandbox, kind(sandbox) as host:
        sandbox.time_limit = 600
        if program:
            sandbox.belay("init").check_returncode()
            sandbox.belay("init", "--repo", "--private").check_returncode()
            sandbox.belay_on_terminal("allow", "--yes").check_returncode()
            wiring, wired = host.hooks_file.read_text(), str(sandbox.bin / "belay")
            assert wired in wiring
            host.hooks_file.write_text(wiring.replace(wired, program))
        start = time.perf_counter()
        quiet_session(host, CALLS)
        return time.perf_counter() - start


def measure_time(kind: type[Claude | Codex]) -> None:
    programs = (None, str(FLOOR.argv[0]), str(BELAY_BINARY))
    rounds = [[seconds_with(kind, program) for program in programs] for _ in range(ROUNDS)]
    plain, empty, guarded = (statistics.median(seconds) for seconds in zip(*rounds, strict=True))
    print(
        f"{kind.name}, {CALLS} calls: {plain:.1f} s alone, {empty / plain:.2f}x with empty hooks, "
        f"{guarded / plain:.2f}x with belay ({(guarded - plain) / CALLS * 1000:.1f} ms a call)"
    )


def measure_text(kind: type[Claude | Codex]) -> None:
    with Sandbox() as sandbox, kind(sandbox) as host:
        plain = quiet_session(host, 10)
        sandbox.belay("init").check_returncode()
        guarded = quiet_session(host, 10)
        first, last = (len(added_text(plain[at], guarded[at])) for at in (0, -1))
        print(f"{kind.name}: {first} characters at the start, {last - first} more by the end")


def measure_definitions() -> None:
    with Sandbox() as sandbox:
        (reply,) = Memory(sandbox).exchange(request("tools/list"))
    sent = [
        {key: tool[key] for key in ("name", "description", "inputSchema")}
        for tool in reply["result"]["tools"]
    ]
    print(f"all tool definitions: {len(json.dumps(sent, separators=(',', ':')))} characters")


def main() -> None:
    measure_definitions()
    for measure in (measure_text, measure_time):
        measure(Claude)
        measure(Codex)


if __name__ == "__main__":
    main()
