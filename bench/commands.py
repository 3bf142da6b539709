"""Times every command and MCP tool, in a new project and in one that has been used for long."""

import json
import random
import shlex

from bench.timing import FLOOR, Entrant, race
from rig import NOTE, Claude, Codex, HookSession, Json, Sandbox
from rig.memory_client import request
from rig.sandbox import BELAY_BINARY, CHECKOUT

ROUNDS = 15
SIZES = {"new": 1, "used": 100}
WORDS = " ".join(page.read_text() for page in sorted(CHECKOUT.glob("docs/*.md"))).split()
COMMANDS = """
--help
init --dry-run
uninstall --dry-run
start --dry-run fix the login crash
resume --dry-run note.md
loop status
inbox add cache the tokens
inbox list
profiles list
profiles match the login form crashes
profiles learn
profiles suggest
rules list
rules test 'cd x && git push -f'
memory list
memory search the context of a session
memory show r0
memory add Use pnpm $$ --body 'Never npm' --force
memory edit r1 --body 'Edit $$'
memory pin r0
memory export exported
memory reindex
model status
recap
sessions
status
why
audit
report
replay
config
pause topic
unpause
completion bash
manual
doctor
"""
TOOLS: dict[str, Json] = {
    "mem_search": {"query": "the context of a session"},
    "mem_recall": {"query": "write the handoff note"},
    "mem_get": {"slug": "r0"},
    "mem_list": {},
    "mem_write": {"slug": "w$$", "title": "w$$ x$$", "body": "y$$ z$$"},
    "mem_learn": {"slug": "l$$", "title": "l$$", "trigger": "t$$", "steps": "s$$ u$$ v$$ q$$"}
    | {"outcome": "success"},
    "mem_update": {"slug": "r2", "body": "Text $$", "reason": "newer"},
    "mem_reinforce": {"slug": "r0"},
    "mem_pin": {"slug": "r0"},
}


def use(sandbox: Sandbox, size: int) -> HookSession:
    """For each step of size: 100 records, 10 ideas, and 3 sessions of 20 turns."""
    chance = random.Random(size)

    def text(words: int) -> str:
        return " ".join(chance.sample(WORDS, words))

    records = [{"slug": f"r{n}", "title": text(6), "body": text(80)} for n in range(100 * size)]
    file = sandbox.write(sandbox.root / "records.jsonl", "\n".join(map(json.dumps, records)))
    sandbox.belay("memory", "import", file).check_returncode()
    sandbox.write("INBOX.md", "".join(f"- [ ] {text(9)}\n" for _ in range(10 * size)))
    sandbox.write("note.md", NOTE)
    for _ in range(3 * size):
        session = HookSession(sandbox, "claude", {"BELAY_PROFILE": "fix"})
        session.transcript = sandbox.write(
            sandbox.home / f".claude/projects/p/{session.id}.jsonl", ""
        )
        for turn in range(1, 21):
            session.record_turn(text(15), text(60), ("make test", turn % 2, text(200)))
            session.grow_to(5000 * turn)
        session.start()
        session.prompt(text(15))
        session.before("git push --force")
    return session


def through_shell(name: str, line: str) -> Entrant:
    """The shell's process id, `$$`, makes each write a new one."""
    return Entrant(name, ["/bin/sh", "-c", line.replace("$$", "'$$'"), BELAY_BINARY])


def entrants(session: HookSession) -> list[Entrant]:
    found = [Entrant(FLOOR.name, ["/bin/sh", "-c", f"exec {FLOOR.argv[0]}"])]
    for line in COMMANDS.strip().splitlines():
        words = shlex.join(shlex.split(line))
        # These two exit with 1 to report what they found.
        tail = "; true" if line in ("doctor", "audit") else ""
        found.append(through_shell(line[:36], f'"$0" {words} 2>/dev/null{tail}'))
    for tool, arguments in TOOLS.items():
        call = json.dumps(request("tools/call", name=tool, arguments=arguments))
        answer = f"""echo '{call}' | "$0" mcp | grep -q '"isError":false'"""
        found.append(through_shell(tool, answer))
    status = json.dumps(session.payload("Status"))
    return [*found, Entrant("statusline", [BELAY_BINARY, "statusline"], status)]


def main() -> None:
    columns = []
    for size in SIZES.values():
        with Sandbox() as sandbox, Claude(sandbox), Codex(sandbox):
            sandbox.belay("init").check_returncode()
            sandbox.belay("init", "--repo").check_returncode()
            sandbox.belay_on_terminal("allow", "--yes").check_returncode()
            columns.append(race(sandbox, entrants(use(sandbox, size)), ROUNDS, {}))
    print(f"{'Through a shell':<38}" + "".join(f"{name:>29}" for name in SIZES))
    for name in columns[0]:
        cells = (
            f"{column[name].wall_ms:9.1f} ms{column[name].wall_ms / column['true'].wall_ms:7.1f}x"
            f"{column[name].peak_mb:6.0f} MB"
            for column in columns
        )
        print(f"{name:<38}" + "".join(cells))


if __name__ == "__main__":
    main()
