"""usage: scripts/bench rules [DATA_FOLDER [--show]]

Times the judging of shell commands against cc-safety-net. With the data, also counts how many real
commands are interrupted. The commands are only text: none is run.
"""

import json
import sys
from pathlib import Path

from bench.timing import FLOOR, PEERS, Entrant, hook, install_peers, race
from rig import HookSession, Sandbox
from rig.sandbox import CHECKOUT

COMMANDS = {
    "plain": "git status --short && npm test 2>&1 | tail -20",
    "loop": 'for f in src/*.c; do if grep -q TODO "$f"; then echo "$(basename "$f")"; fi; done',
    "here-document": "git commit -m \"$(cat <<'E'\n" + "Say why it is so.\n" * 60 + 'E\n)"',
    "denied": "cd src && git push origin main --force",
    "asks git": "git checkout -- edited.c",
}


def compare_speed(session: HookSession) -> None:
    install_peers()
    peer: list[str | Path] = [PEERS / "node_modules/.bin/cc-safety-net", "hook", "--claude-code"]
    entrants = [FLOOR]
    for name, command in COMMANDS.items():
        payload = session.payload("PreToolUse", tool_name="Bash", tool_input={"command": command})
        entrants += [hook(name, session, payload), Entrant(name, peer, json.dumps(payload))]
        if name == "denied":
            assert "deny" in session.sandbox.run(*peer, input=json.dumps(payload)).stdout
    timings = race(session.sandbox, entrants, 40, {})
    for name in COMMANDS:
        ours, theirs = timings[f"claude {name}"], timings[name]
        print(
            f"{name:<15} belay {ours.cpu_ms:5.2f} ms CPU, cc-safety-net {theirs.cpu_ms:5.1f}: "
            f"{theirs.cpu_ms / ours.cpu_ms:3.0f}x less"
        )


def count_interruptions(session: HookSession, data: Path) -> None:
    rows = (data / "agent_commands.jsonl").read_text(encoding="utf-8").split("\n")
    corpora = {
        "agent_commands.jsonl": [json.loads(row)["command"] for row in rows if row],
        "commands.txt": (data / "commands.txt").read_text(encoding="utf-8").splitlines(),
    }
    for name, commands in corpora.items():
        answers = [(command, session.before(command)) for command in commands]
        stopped = [(command, answer) for command, answer in answers if not answer.silent]
        print(f"{name}: {len(stopped)} of {len(commands)} ({len(stopped) / len(commands):.2%})")
        for command, answer in stopped if "--show" in sys.argv else []:
            print(f"  {answer.reason[17:].partition('.')[0]} {command[:300]!r}")


def main() -> None:
    with Sandbox() as sandbox:
        sandbox.run("sh", CHECKOUT / "tests/fixtures/work_to_lose.sh").check_returncode()
        session = HookSession(sandbox, "claude")
        compare_speed(session)
        if len(sys.argv) > 1:
            count_interruptions(session, Path(sys.argv[1]))


if __name__ == "__main__":
    main()
