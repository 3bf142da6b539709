"""Times every hook event of both hosts beside an empty process."""

import json
import shutil

from bench.timing import FLOOR, Entrant, hook, print_beside_floor, race
from rig import HookSession, Json, Sandbox
from rig.sandbox import CHECKOUT

ROUNDS = 200
ENV = {"BELAY_PROFILE": "fix"}
FIXTURES = CHECKOUT / "tests/fixtures"
TRANSCRIPTS = {"claude": "tools.jsonl", "codex": "with_tools.jsonl"}
PROMPT = "The login form still crashes when the password is empty; can you find out why and fix it?"


def session_with_transcript(sandbox: Sandbox, host: str, size: int) -> HookSession:
    """A session whose transcript is a captured one, repeated up to that size."""
    session = HookSession(sandbox, host, ENV)
    sample = (FIXTURES / host / "transcripts" / TRANSCRIPTS[host]).read_bytes()
    with session.transcript.open("ab") as file:
        for _ in range(max(1, size // len(sample))):
            file.write(sample)
    return session


def captured_events(sandbox: Sandbox, host: str) -> list[Entrant]:
    """One captured payload for each wired event, a shell call where there is a choice."""
    hosts = json.loads(sandbox.belay("status", "--json").stdout)["hosts"]
    wired = [row["event"] for entry in hosts if entry["host"] == host for row in entry["counters"]]
    paths = sorted((FIXTURES / host / "payloads").glob("*.json"), key=lambda path: len(path.name))
    payloads: list[Json] = [json.loads(path.read_text()) for path in paths]
    payloads.sort(key=lambda payload: payload.get("tool_name", "Bash") != "Bash")
    entrants = []
    for event in dict.fromkeys(wired):
        session = session_with_transcript(sandbox, host, 100_000)
        payload = next(found for found in payloads if found["hook_event_name"] == event)
        payload |= session.payload(event) | ({"prompt": PROMPT} if "prompt" in payload else {})
        entrants.append(hook(event, session, payload))
    return entrants


def large_inputs(sandbox: Sandbox, host: str) -> list[Entrant]:
    session = session_with_transcript(sandbox, host, 100_000)
    source = (CHECKOUT / "src/engine/engine.cpp").read_text()

    def text(size: int) -> str:
        return (source * (size // len(source) + 1))[:size]

    output = {"stdout": text(30_000)} if host == "claude" else text(30_000)
    cases = {
        "prompt, 20 KB pasted": session.payload(
            "UserPromptSubmit", prompt=PROMPT + "\n" + text(20_000)
        ),
        "shell result, 30 KB": session.payload(
            "PostToolUse", tool_name="Bash", tool_input={"command": "cat a.c"}, tool_response=output
        ),
        "edit, 100 KB": session.payload("PostToolUse", **session.edit_call("a.txt", text(100_000))),
    }
    return [hook(name, session, payload) for name, payload in cases.items()]


def compare_transcript_sizes(sandbox: Sandbox, host: str) -> None:
    sessions = [session_with_transcript(sandbox, host, size) for size in (100_000, 600_000_000)]
    entrants = [
        hook(session.id, session, session.payload("UserPromptSubmit", prompt=PROMPT))
        for session in sessions
    ]
    small, large = race(sandbox, entrants, ROUNDS, ENV).values()
    print(f"{host}, a 600 MB transcript against 100 KB: {large.wall_ms / small.wall_ms:.2f}x")
    shutil.rmtree(sessions[0].transcript.parent)


def main() -> None:
    with Sandbox() as sandbox:
        sandbox.belay("init", "--repo", "--host", "claude").check_returncode()
        sandbox.belay_on_terminal("allow", "--yes").check_returncode()
        entrants = [FLOOR]
        for host in TRANSCRIPTS:
            sandbox.belay("init", "--host", host).check_returncode()
            entrants += captured_events(sandbox, host) + large_inputs(sandbox, host)
        ends = [entrant for entrant in entrants if entrant.name.endswith("SessionEnd")]
        print_beside_floor(race(sandbox, [e for e in entrants if e not in ends], ROUNDS, ENV))
        print("\nWith no prompt since the last end, and then with one to learn from:")
        print_beside_floor(race(sandbox, [FLOOR, *ends], ROUNDS, ENV))
        prompt = next(entrant for entrant in entrants if entrant.name.endswith("PromptSubmit"))
        print_beside_floor(race(sandbox, [FLOOR, prompt, ends[0]], ROUNDS, ENV))
        print()
        for host in TRANSCRIPTS:
            compare_transcript_sizes(sandbox, host)


if __name__ == "__main__":
    main()
