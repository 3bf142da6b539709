"""usage: scripts/bench report DATA_FOLDER

Holds `belay report` against ccusage, for its totals and its speed, and times `belay replay`. The
larger inputs are copies of the folder's transcripts under new ids.
"""

import json
import re
import sys
from pathlib import Path

from bench.timing import PEERS, Entrant, install_peers, race
from rig import Sandbox
from rig.sandbox import BELAY_BINARY

ID = re.compile(rb'"(msg_|req_|[0-9a-f]{4}(?=[0-9a-f]{4}-))')
KINDS = {
    "input": "inputTokens",
    "output": "outputTokens",
    "cache_read": "cacheReadTokens",
    "cache_write": "cacheCreationTokens",
}


def add_copies(sandbox: Sandbox, originals: list[Path], copies: range) -> None:
    for path in originals:
        parts = ID.split(path.read_bytes())
        is_codex = path.name.startswith("codex")
        for copy in copies:
            mark = b"%04x" % copy
            text = b"".join(
                part if index % 2 == 0 else b'"' + (part if b"_" in part else b"") + mark
                for index, part in enumerate(parts)
            )
            if is_codex:  # Its rows have no ids, and are told apart by their times.
                text = text.replace(b'"timestamp":"2026', b'"timestamp":"%d' % (2026 + copy))
            folder = ".codex/sessions/rollout-" if is_codex else f".claude/projects/p{copy % 20}/"
            sandbox.write(sandbox.home / f"{folder}{copy}-{path.name}", "").write_bytes(text)


def main() -> None:
    install_peers()
    # The native program itself, so that Node's start is not held against it.
    [ccusage] = PEERS.glob("node_modules/@ccusage/*/bin/ccusage")
    ccusage.chmod(0o755)
    theirs = Entrant("ccusage", [ccusage, "daily", "--json", "--offline"])
    ours = Entrant("report", [BELAY_BINARY, "report", "--json"])
    originals = sorted((Path(sys.argv[1]) / "transcripts").glob("*.jsonl"))
    size = sum(path.stat().st_size for path in originals)
    with Sandbox() as sandbox:
        made = 0
        for wanted in (size, 200_000_000, 2_000_000_000):
            add_copies(sandbox, originals, range(made, made := -(-wanted // size)))
            totals = [json.loads(sandbox.run(*e.argv).stdout)["totals"] for e in (ours, theirs)]
            agree = all(totals[0][kind] == totals[1][name] for kind, name in KINDS.items())
            replay = Entrant("replay", [BELAY_BINARY, "replay"])
            timings = race(sandbox, [ours, theirs, *([replay] if wanted < 10**9 else [])], 5, {})
            print(f"{made * size / 1e6:.0f} MB: totals {'agree' if agree else totals}")
            for name, timing in timings.items():
                rate = made * size / 1000 / timing.wall_ms
                print(
                    f"  {name:<8}{timing.wall_ms:7.0f} ms{rate:7.0f} MB/s{timing.peak_mb:6.0f} MB"
                )
            print(f"  {timings['ccusage'].wall_ms / timings['report'].wall_ms:.1f}x faster")


if __name__ == "__main__":
    main()
