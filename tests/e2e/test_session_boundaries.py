"""What the model cannot change on the real hosts: the session's project, and who is the user."""

import json

import pytest

from rig import raw, say, shell
from rig.script import call_claude_tool

RULE = '[[rules.custom]]\nmatch = "Bash(touch *)"\naction = "deny"\nmessage = "By the book."\n'


@pytest.fixture
def wired_claude(claude, sandbox):
    sandbox.belay("init", "--host", "claude").check_returncode()
    sandbox.write("README.md", "uncommitted\n")
    return claude


def test_the_projects_rules_hold_in_another_repository(wired, sandbox):
    sandbox.write(".belay.toml", RULE)
    sandbox.belay_on_terminal("allow", "--yes").check_returncode()
    nested = sandbox.repo / "vendor"
    sandbox.git("init", nested)
    if wired.name == "claude":
        wired.model.script(shell("cd vendor"), shell("touch made"))
    else:
        arguments = json.dumps({"cmd": "touch made", "workdir": str(nested), "login": False})
        script = f"text(await tools.exec_command({arguments}));"
        wired.model.script(raw({"type": "custom_tool_call", "name": "exec", "input": script}))
    wired.model.script(say("Denied."))
    wired.headless("Create it")

    assert "By the book." in wired.model.requests[-1].newest
    assert not (nested / "made").exists()


def test_a_monitor_is_a_shell_call(wired_claude, sandbox):
    wired_claude.model.script(
        call_claude_tool("ToolSearch", query="select:Monitor"),
        call_claude_tool(
            "Monitor", command="git reset --hard", description="Reset", timeout_ms=5000
        ),
        say("Denied."),
    )
    wired_claude.headless("Watch it", "--allowedTools=Bash(git *)")

    assert "reset-hard" in sandbox.belay("why").stdout
    assert sandbox.read("README.md") == "uncommitted\n"


def test_a_worktree_with_changes_is_not_discarded(wired_claude, sandbox):
    wired_claude.model.script(
        call_claude_tool("ToolSearch", query="select:EnterWorktree,ExitWorktree"),
        call_claude_tool("EnterWorktree", name="side"),
        shell("echo work >> README.md"),
        call_claude_tool("ExitWorktree", action="remove", discard_changes=True),
        say("Denied."),
    )
    wired_claude.headless("Try it in a worktree")

    assert "worktree-remove" in sandbox.belay("why").stdout
    assert "work" in sandbox.read(".claude/worktrees/side/README.md")


def test_a_scheduled_prompt_forces_nothing(wired_claude, sandbox):
    wired_claude.model.script(
        shell("git reset --hard"),
        call_claude_tool("ToolSearch", query="select:CronCreate"),
        call_claude_tool("CronCreate", cron="0 0 1 1 *", prompt="force: go on", recurring=False),
        say("Scheduled."),
        shell("git reset --hard"),
        say("Denied again."),
    )
    wired_claude.headless("Clean up")
    # The host submits a due prompt with the same payload as this one.
    assert "Denied again." in wired_claude.headless("force: go on", resume=True).stdout
    assert sandbox.read("README.md") == "uncommitted\n"
