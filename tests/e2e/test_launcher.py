"""What the real hosts send to the model after `belay start` and `belay resume`."""

import sys

import pytest

from rig import Claude, Host, Request, Sandbox, say, shell

MCP_SERVER = """
import json, pathlib, sys

name = sys.argv[1]
pathlib.Path(__file__).with_name(f"started-{name}").touch()
results = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": name, "version": "1"},
        "instructions": f"This is the {name} server.",
    },
    "tools/list": {"tools": [{"name": "look", "inputSchema": {"type": "object"}}]},
}
for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = results.get(request["method"])
        answer = {"result": result} if result else {"error": {"code": -32601, "message": "no"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
"""


def define_profile(host: Host, settings: str = "") -> None:
    host.sandbox.user_config(f'[profiles.fix]\nkeywords = ["crash"]\n{settings}\n')


def run_session(host: Host, *words: str) -> Request:
    """Runs belay until the script ends, and returns the last request."""
    host.model.script(say("The turn is over."))
    with host.interactive(["belay", *words]) as terminal:
        terminal.wait_for("The turn is over.")
    return host.model.requests[-1]


def test_the_profile_reaches_the_model(host: Host, sandbox: Sandbox) -> None:
    model = {"claude": "sonnet", "codex": "gpt-6.2-sol"}[host.name]
    define_profile(
        host,
        f'model = "{model}"\neffort = "medium"\nskill = "bisecting"\nread_first = "README.md"\n'
        "hint = 'Say \"reproduced\" first.'\nmcp = ['wanted']",
    )
    server = sandbox.write(sandbox.root / "server.py", MCP_SERVER)
    for name in ("wanted", "unwanted", "belay"):
        scope = ["--scope", "user"] if host.name == "claude" else []
        sandbox.run(host.name, "mcp", "add", *scope, name, "--", sys.executable, server, name)
    host.model.script(say("First answer."), say("Second answer."))
    with host.interactive(["belay", "start", "fix", "--effort", "high", "the crash"]) as terminal:
        terminal.wait_for("First answer.")
        terminal.wait_idle()
        terminal.submit("Go on")  # A slow server misses the first request.
        terminal.wait_for("Second answer.")

    first, last = host.model.requests
    assert "fix the crash" in first.newest
    assert model in first.model
    assert first.effort == "high"
    for part in ("bisecting", "README.md", 'Say "reproduced" first.'):
        assert part in first.text
    assert "wanted" in last.text
    assert "unwanted" not in last.text
    assert {p.name for p in sandbox.root.glob("started-*")} == {"started-wanted", "started-belay"}


def test_read_only(host: Host) -> None:
    define_profile(host, "read_only = true")
    marker = {"claude": "Plan mode is active", "codex": "`sandbox_mode` is `read-only`"}

    assert marker[host.name] in run_session(host, "start", "explain the crash").text


def test_a_worktree_keeps_the_work_apart(host: Host, sandbox: Sandbox) -> None:
    define_profile(host, "worktree = true")
    host.model.script(shell('touch made.txt; echo "purpose=$BELAY_PROFILE"'))

    assert "purpose=fix" in run_session(host, "start", "fix the crash").newest
    [made] = sandbox.root.rglob("made.txt")
    assert made.parent != sandbox.repo
    assert str(made.parent) in sandbox.git("worktree", "list")


@pytest.mark.parametrize("task", ["mcp", "--model haiku is ignored"])
def test_any_task_arrives_as_the_prompt(host: Host, task: str) -> None:
    define_profile(host)
    request = run_session(host, "start", "--profile", "fix", "--", *task.split())

    assert task in [line.strip() for line in request.newest.splitlines()]
    assert "haiku" not in request.model


@pytest.mark.parametrize(("flags", "compacts"), [([], False), (["--autocompact=400k"], True)])
def test_claude_compacts_above_the_brake(claude: Claude, flags: list[str], compacts: bool) -> None:
    define_profile(claude)
    steps = [shell("true"), shell("true"), shell("true", context=660_000)]
    claude.model.script(*steps, say("Done.", context=1000))
    claude.sandbox.belay("start", "-p", *flags, "fix the crash")

    assert len(claude.model.requests) == 4
    assert ("The work so far." in claude.model.requests[-1].text) == compacts


def test_resume_points_a_fresh_session_at_the_note(host: Host, sandbox: Sandbox) -> None:
    define_profile(host, 'hint = "Reproduce it first."')
    sandbox.write("docs/note.md", "## Goal\nStop the crash.\n")
    request = run_session(host, "resume", "docs/note.md")

    assert "handoff in docs/note.md" in request.newest
    assert "Reproduce it first." in request.text
