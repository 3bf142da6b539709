"""Times each kind of input at a large size and at ten times that, to show what outgrows its job."""

import json
import random
from collections.abc import Callable

from bench.commands import WORDS
from bench.timing import Entrant, Timing, hook, race
from rig import PROFILES, HookSession, Sandbox
from rig.memory_client import request
from rig.sandbox import BELAY_BINARY

ROUNDS = 3


def prose(size: int) -> str:
    return " ".join(random.Random(size).choices(WORDS, k=size // 4))[:size]


def lines(size: int, form: str) -> str:
    """Repeats the form, with a number for its `#`."""
    return "".join(form.replace("#", str(n)) for n in range(size // (len(form) + 4)))


def event(session: HookSession, name: str, **fields: object) -> Entrant:
    return hook("", session, session.payload(name, **fields))


def before(session: HookSession, command: str) -> Entrant:
    return event(session, "PreToolUse", tool_name="Bash", tool_input={"command": command})


def failure(session: HookSession, size: int) -> Entrant:
    call = {"tool_name": "Bash", "tool_input": {"command": "make test"}}
    return event(session, "PostToolUseFailure", **call, error=f"Exit code 1\n{prose(size)}")


def reply(session: HookSession, size: int) -> Entrant:
    session.edited("a.py")
    return event(session, "Stop", last_assistant_message=prose(size))


def command(*args: str, input: str = "") -> Entrant:
    return Entrant("", [BELAY_BINARY, *args], input)


def config(session: HookSession, form: str, size: int) -> Entrant:
    session.sandbox.user_config(PROFILES + lines(size, form))
    return command("config")


def with_config(session: HookSession, form: str, size: int, entrant: Entrant) -> Entrant:
    config(session, form, size)
    return entrant


def inbox(session: HookSession, size: int) -> Entrant:
    session.sandbox.user_config('topic.inbox = "INBOX.md"')
    session.sandbox.write("INBOX.md", lines(size, "- [ ] cache the tokens of user #\n"))
    return command("inbox", "list")


def record(size: int) -> Entrant:
    arguments = {"slug": "a", "title": "A", "body": prose(size)}
    message = request("tools/call", name="mem_write", arguments=arguments)
    return command("mcp", input=json.dumps(message) + "\n")


def records(session: HookSession, size: int) -> Entrant:
    session.sandbox.write("a.jsonl", lines(size, '{"slug":"r#","title":"T #","body":"Do #"}\n'))
    return command("memory", "import", "a.jsonl")


def transcript(session: HookSession, size: int, *args: str) -> Entrant:
    for turn in range(size // 2000):
        session.record_turn(
            prose(100 + turn % 50), "Done.", (f"make {turn}", turn % 2, prose(1200))
        )
        session.grow_to(1000 + turn)
    return command(*args, str(session.transcript))


def settings(session: HookSession, size: int) -> Entrant:
    allowed = lines(size, '"Bash(tool# *)",')
    file = session.sandbox.home / ".claude/settings.json"
    session.sandbox.write(file, f'{{"permissions": {{"allow": [{allowed} "Read"]}}}}')
    return command("init", "--host", "claude", "--dry-run")


PROFILE = '[profiles.p#]\nkeywords = ["word#", "two words#"]\n'
RULE = '[[rules.custom]]\nmatch = "Bash(tool# *)"\naction = "deny"\n'
CASES: dict[str, tuple[int, Callable[[HookSession, int], Entrant]]] = {
    "prompt": (1_000_000, lambda s, n: event(s, "UserPromptSubmit", prompt=prose(n))),
    "script": (20_000, lambda s, n: before(s, lines(n, "cd a# && git status | wc -l\n"))),
    "one command": (20_000, lambda s, n: before(s, "rm " + lines(n, "file# "))),
    "here-document": (100_000, lambda s, n: before(s, f"cat >a <<'E'\n{prose(n)}\nE")),
    "failed output": (1_000_000, failure),
    "edit": (1_000_000, lambda s, n: event(s, "PostToolUse", **s.edit_call("a.txt", prose(n)))),
    "reply": (100_000, reply),
    "config": (90_000, lambda s, n: config(s, PROFILE, n)),
    "prompt, many profiles": (
        90_000,
        lambda s, n: with_config(s, PROFILE, n, event(s, "UserPromptSubmit", prompt=prose(200))),
    ),
    "command, many rules": (90_000, lambda s, n: with_config(s, RULE, n, before(s, "make"))),
    "inbox": (90_000, inbox),
    "record": (90_000, lambda _, n: record(n)),
    "import": (100_000, records),
    "host settings": (90_000, settings),
    "report": (2_000_000, lambda s, n: transcript(s, n, "report")),
    "replay": (2_000_000, lambda s, n: transcript(s, n, "replay")),
    "mining": (2_000_000, lambda s, n: transcript(s, n, "memory", "import", "--transcripts")),
}


def main() -> None:
    for name, (size, prepare) in CASES.items():
        timings: list[Timing] = []
        for factor in (1, 10):
            with Sandbox() as sandbox:
                sandbox.user_config(PROFILES)
                session = HookSession(sandbox, "claude", {"BELAY_PROFILE": "fix"})
                entrant = prepare(session, size * factor)
                timings += race(sandbox, [entrant], ROUNDS, session.env).values()
        small, large = timings
        print(
            f"{name:<22}{size // 1000:>6} KB{small.cpu_ms:8.1f} ms{small.peak_mb:6.1f} MB   "
            f"tenfold: time {large.cpu_ms / small.cpu_ms:5.1f}x, "
            f"memory {large.peak_mb / small.peak_mb:4.1f}x",
            flush=True,
        )


if __name__ == "__main__":
    main()
