"""`belay resume`, on handoffs that the hook really recorded."""

import json
from pathlib import Path

import pytest

from rig import NOTE, HookSession, Json, Sandbox

PROFILES = """
[profiles.fix]
keywords = ["crash"]

[profiles.spike]
keywords = ["prototype"]
worktree = true
"""
SECTIONS = ("Done", "Remaining", "Open decisions", "Next step", "Files")


@pytest.fixture(autouse=True)
def profiles(sandbox: Sandbox) -> None:
    sandbox.user_config(PROFILES)


def note(goal: str) -> str:
    return f"## Goal\n{goal}\n" + "".join(f"\n## {name}\nSome text.\n" for name in SECTIONS)


def hand_off(sandbox: Sandbox, goal: str, host: str = "claude", cwd: Path | None = None) -> None:
    session = {"session_id": goal.replace(" ", "-"), "cwd": str(cwd or sandbox.repo)}
    for event in (
        {"hook_event_name": "SessionStart", "source": "startup"},
        {"hook_event_name": "UserPromptSubmit", "prompt": "handoff:"},
        {"hook_event_name": "Stop", "last_assistant_message": note(goal)},
    ):
        sandbox.hook(host, session | event, env={"BELAY_PROFILE": "spike"})


def plan(sandbox: Sandbox, *words: str, cwd: Path | None = None) -> Json:
    result = sandbox.belay("resume", "--dry-run", "--json", *words, cwd=cwd)
    assert result.returncode == 0, result.stderr
    printed: Json = json.loads(result.stdout)
    return printed | {"stderr": result.stderr}


def test_it_takes_up_profile_host_and_worktree(sandbox: Sandbox) -> None:
    worktree = sandbox.root / "side"
    sandbox.git("worktree", "add", worktree)
    hand_off(sandbox, "Stop the crash", host="codex", cwd=worktree)
    launch = plan(sandbox)

    assert (launch["profile"], launch["host"]) == ("spike", "codex")
    assert launch["folder"] == str(worktree)
    assert "--worktree" not in launch["argv"]

    sandbox.git("worktree", "remove", worktree)
    launch = plan(sandbox)
    assert launch["folder"] == str(sandbox.repo)
    assert "is gone" in launch["stderr"]


def test_claude_may_read_a_note_outside_the_tree(sandbox: Sandbox) -> None:
    hand_off(sandbox, "Stop the crash")
    argv = plan(sandbox)["argv"]

    [saved] = sandbox.home.glob(".local/share/belay/projects/*/notes/*.md")
    assert argv[argv.index("--allowedTools") + 1] == f"Read(/{saved})"
    assert str(saved) in argv[-1]


def test_a_note_closes_only_when_the_host_has_started(sandbox: Sandbox) -> None:
    hand_off(sandbox, "Stop the crash")
    plan(sandbox)
    assert "cannot find Claude Code" in sandbox.belay("resume").stderr
    sandbox.write(sandbox.bin / "claude", "#!/no/such/shell\n").chmod(0o755)
    assert "cannot run claude" in sandbox.belay("resume").stderr
    sandbox.write(sandbox.bin / "claude", "#!/bin/sh\necho started\n")

    assert sandbox.belay("resume").stdout == "started\n"
    assert "no open handoff" in sandbox.belay("resume").stderr


def test_several_notes_are_offered(sandbox: Sandbox) -> None:
    hand_off(sandbox, "Older work", host="codex")
    hand_off(sandbox, "Newer work")
    listed = sandbox.belay("resume", "--dry-run")

    assert listed.returncode == 1
    assert listed.stderr.count("belay resume ") == 2
    assert "on Codex" in sandbox.belay_on_terminal("resume", "--dry-run", answer="2").stdout


def test_an_unrecorded_note_is_never_offered_but_can_be_named(sandbox: Sandbox) -> None:
    folder = sandbox.write("docs/note.md", note("Stop the crash")).parent
    assert "no open handoff" in sandbox.belay("resume", "--dry-run").stderr

    for name in ("note.md", "docs/note.md"):
        launch = plan(sandbox, "--model", "haiku", "-p", name, cwd=folder)
        assert launch["profile"] == "fix"
        assert "haiku" in launch["argv"]
        assert " docs/note.md" in launch["argv"][-1]


@pytest.mark.parametrize("words", [["gone.md"], ["-p", "gone.md"]])
def test_a_missing_note_is_an_error(sandbox: Sandbox, words: list[str]) -> None:
    hand_off(sandbox, "Stop the crash")

    assert "no note gone.md" in sandbox.belay("resume", "--dry-run", *words).stderr


@pytest.mark.parametrize("has_older_copy", [False, True])
def test_a_note_is_found_by_its_path_in_another_worktree(
    sandbox: Sandbox, has_older_copy: bool
) -> None:
    path, side = "docs/handoffs/login.md", sandbox.root / "side tree"
    sandbox.user_config('[brake]\nnotes = "docs/handoffs"')
    sandbox.git("worktree", "add", "--detach", side)
    if has_older_copy:
        sandbox.write(path, NOTE)
    session = HookSession(sandbox, "claude", cwd=side)
    session.prompt("handoff:")
    session.edited(path, NOTE)
    session.stop()

    launch = json.loads(sandbox.belay("resume", "--dry-run", "--json", path).stdout)
    assert launch["folder"] == str(side)
