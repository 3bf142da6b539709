"""usage: scripts/bench evidence DATA_FOLDER [--show]

Plays the turns of turns.jsonl to the evidence gate, taking their commands as passed.
"""

import json
import sys
from pathlib import Path

from rig import Answer, HookSession, Json, Sandbox


def play(sandbox: Sandbox, turn: Json) -> Answer:
    session = HookSession(sandbox, "claude")
    session.prompt("Go on")
    if turn["edited"]:
        session.edited("src/code.c")
    for command in turn["commands_after_edit"]:
        session.ran(command)
    return session.stop(turn["message"])


def main() -> None:
    lines = (Path(sys.argv[1]) / "turns.jsonl").read_text(encoding="utf-8").splitlines()
    with Sandbox() as sandbox:
        played = [(turn, play(sandbox, turn)) for turn in map(json.loads, lines)]
    for edited, label in ((True, "with edits"), (False, "without")):
        answers = [answer for turn, answer in played if turn["edited"] == edited]
        fired = sum(answer.blocked for answer in answers)
        print(f"turns {label}: fires on {fired} of {len(answers)} ({fired / len(answers):.1%})")
    if "--show" in sys.argv:
        for turn, answer in played:
            if not answer.silent:
                print(f"\n{(answer.reason or answer.to_user).partition('. Verify')[0]}")
                print("  ran:", [command[:90] for command in turn["commands_after_edit"][-6:]])


if __name__ == "__main__":
    main()
