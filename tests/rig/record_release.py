"""usage: BELAY_BINARY=PROGRAM python -m rig.record_release VERSION

Acts as a new user of PROGRAM, and copies all that it stored and printed to
tests/fixtures/released/VERSION.
"""

import json
import random
import shutil
import sys
import time

from rig import NOTE, HookSession, Sandbox, released
from rig.embedding import install_model
from rig.memory_client import Memory
from rig.small_models import save_small_model

SUBJECTS = {
    "billing": "invoice refund ledger coupon currency receipt payout subscription",
    "mobile": "gesture android swipe tablet portrait keyboard haptic simulator",
}
REPOSITORY_CONFIG = """\
[profiles.billing]
keywords = ["invoice", "refund"]
model = "opus"

[profiles.mobile]
keywords = ["android", "tablet"]

[[rules.custom]]
match = "Bash(terraform destroy *)"
action = "deny"
message = "Ask the on-call engineer."
"""


def run_belay(sandbox: Sandbox, *arguments: str) -> None:
    result = sandbox.belay_on_terminal(*arguments, answer="y")
    assert result.returncode == 0, result.stdout


def create_session(sandbox: Sandbox, host: str, name: str, profile: str = "billing") -> HookSession:
    session = HookSession(sandbox, host, {"BELAY_PROFILE": profile}, session_id=name)
    session.start()
    return session


def record_memory(sandbox: Sandbox) -> None:
    memory = Memory(sandbox)
    memory.add("use-pnpm", "Use pnpm, never npm.", "--kind", "feedback", trusted=True)
    memory.call("mem_update", slug="use-pnpm", body="Use pnpm 10.", reason="A new version")
    rule = ("--match", "Bash(make deploy *)", "--action", "deny")
    memory.add("no-deploy", "CI deploys.", "--kind", "feedback", *rule, trusted=True)
    procedure = ("--trigger", "tests hang", "--steps", "Run `make db-reset`.")
    memory.run("add", "Reset the test database", "--slug", "reset-database", *procedure)
    memory.run("edit", "reset-database", "--title", "Reset the database")
    memory.run("pin", "reset-database")
    memory.add("editor", "Zażółć gęślą jaźń. 日本語", "--global", "--kind", "user")
    memory.add("obsolete", "The old staging host.")
    memory.run("forget", "obsolete")
    Memory(sandbox).elsewhere().as_owner("link", str(sandbox.repo), answer="y")
    install_model(sandbox, save_small_model(sandbox.root / "model"))


def record_topic_history(sandbox: Sandbox) -> None:
    generator = random.Random(1)
    for profile, words in SUBJECTS.items():
        session = create_session(sandbox, "claude", f"history-{profile}", profile)
        for _ in range(40):
            first, second = generator.sample(words.split()[3:], 2)
            prompt = f"Why does the {first} ignore the {second} today"
            session.prompt(prompt)
            session.record_turn(prompt, "It was stale.")
        session.send("SessionEnd", reason="other")


def record_sessions(sandbox: Sandbox) -> None:
    sessions = [create_session(sandbox, host, f"working-{host}") for host in ("claude", "codex")]
    for session in sessions:
        session.prompt("Fix the invoice total, since the tests hang")
        session.prompt(f"park: Cache the ledger on {session.host}")
        session.prompt("Port the android app to the tablet")
        session.edited("invoice.py", "total = 1\n")
        session.ran("pytest", 1, "E   ModuleNotFoundError: No module named 'yaml'")
        session.ran("pip install pyyaml")
        session.ran("pytest")
        session.ran("make lint", 2, "make: *** [lint] Error 1")
        session.grow_to(60_000)
        session.record_turn("Fix the invoice total", "Fixed.", ("git push --force", 0, ""))
        session.stop("The total is right now.")
        assert session.before("git push --force").blocked
    run_belay(
        sandbox, "loop", "start", "--session", "working-claude", "--until", "test -e ok", "Go"
    )
    sessions[0].stop()
    sessions[1].prompt("loop: Finish the refund")
    run_belay(sandbox, "loop", "cancel", "--session", "working-codex", "wrong", "approach")
    sandbox.write("PLAN.md", "- [ ] first\n- [ ] second\n")
    run_belay(sandbox, "start", "--profile", "billing", "--plan", "PLAN.md", "--until", "true")
    session = create_session(sandbox, "claude", "handed-off")
    session.prompt("handoff:")
    session.stop(NOTE)


def save_outputs(sandbox: Sandbox, commands: dict[str, str], version: str) -> None:
    for name, command in commands.items():
        output = json.dumps(released.run_json_command(sandbox, command), indent=1)
        sandbox.write(released.FIXTURES / version / f"json/{name}.json", output + "\n")


def main(version: str) -> None:
    target = released.FIXTURES / version
    with released.create_sandbox() as sandbox:
        sandbox.user_config("[breaker]\nadvise = 2\n")
        sandbox.write(sandbox.home / ".claude/settings.json", '{"model": "opus"}\n')
        sandbox.write(".belay.toml", REPOSITORY_CONFIG)
        sandbox.write(sandbox.root / "transcripts/notes.md", "# Notes\n\nSome text.\n")
        run_belay(sandbox, "init")
        run_belay(sandbox, "allow")
        record_memory(sandbox)
        record_topic_history(sandbox)
        record_sessions(sandbox)
        run_belay(sandbox, "inbox", "done", "1")
        run_belay(sandbox, "pause", "overlap")
        time.sleep(2)  # Detached processes write the recaps and the vectors.
        for name, location in released.DIRECTORIES.items():
            shutil.copytree(sandbox.root / location, target / name)
        for name, location in released.FILES.items():
            shutil.copyfile(sandbox.root / location, target / name)
        save_outputs(sandbox, released.READ_COMMANDS | released.OTHER_COMMANDS, version)


if __name__ == "__main__":
    main(sys.argv[1])
