"""Proves the rig itself on both real hosts, with no belay involved."""

import json

import pytest

from rig import Codex, Host, Sandbox, edit_file, http_error, say, shell, write_file

BLOCK_PROMPT = "if grep -q forbidden; then echo 'Not that one.' >&2; exit 2; fi"


def add_hook(host: Host, event: str, command: str) -> None:
    file = host.hooks_file
    settings = json.loads(file.read_text()) if file.exists() else {}
    hooks = {event: [{"hooks": [{"type": "command", "command": command}]}]}
    file.write_text(json.dumps(settings | {"hooks": hooks}))


def test_headless_tools_really_run(host: Host, sandbox: Sandbox) -> None:
    host.model.script(
        write_file("notes.txt", "one\ntwo\n"),
        edit_file("notes.txt", "two", "three"),
        shell("tr a-z A-Z < notes.txt"),
        say("All done."),
    )
    result = host.headless("Take some notes")

    assert result.stdout.strip() == "All done."
    assert sandbox.read("notes.txt") == "one\nthree\n"
    first, *_, last = host.model.requests
    assert "Take some notes" in first.newest
    assert "THREE" in last.newest
    assert "Take some notes" not in last.newest


def test_resume_continues_the_session_and_context_is_recorded(host: Host) -> None:
    host.model.script(say("Second.", when="Again"), say("First.", context=123_450))
    host.headless("Begin")

    assert host.headless("Again", resume=True).stdout.strip() == "Second."
    assert "First." in host.model.requests[-1].text
    [transcript] = host.transcripts()
    assert '"input_tokens":123440' in transcript.read_text()


def test_an_http_error_fails_the_run_without_retries(host: Host) -> None:
    host.model.script(http_error(429))

    assert host.headless("Begin").returncode == 1
    assert len(host.model.requests) == 1


def test_interactive_session_with_a_hook(host: Host, sandbox: Sandbox) -> None:
    add_hook(host, "UserPromptSubmit", BLOCK_PROMPT)
    host.model.script(shell("echo ran > proof.txt"), say("First answer."), say("Second answer."))
    with host.interactive() as terminal:
        terminal.submit("Leave some proof")
        terminal.wait_for("First answer.")
        terminal.wait_idle()
        terminal.submit("Something forbidden")
        terminal.wait_for("Not that one.")
        terminal.wait_idle()
        terminal.clear_input()
        terminal.submit("/compact")
        terminal.wait_for("ompacted")
        terminal.wait_idle()
        terminal.paste("a line of a log\n" * 100)
        terminal.submit("What is this?")
        terminal.wait_for("Second answer.")
        terminal.quit()

    assert sandbox.read("proof.txt") == "ran\n"
    first, _, last = host.model.requests
    assert "Leave some proof" in first.newest
    assert last.newest.count("a line of a log") == 100
    assert "Something forbidden" not in last.text


@pytest.mark.parametrize(("mode", "can_write"), [("workspace-write", True), ("read-only", False)])
def test_codex_sandbox_holds(codex: Codex, sandbox: Sandbox, mode: str, can_write: bool) -> None:
    codex.model.script(shell("touch inside ~/outside; echo $((6 * 7))nd"), say("Tried."))
    codex.headless("Write files", "-s", mode)

    assert "42nd" in codex.model.requests[-1].newest
    assert (sandbox.repo / "inside").exists() == can_write
    assert not (sandbox.home / "outside").exists()


def test_interactive_runs_any_command_that_starts_the_host(host: Host) -> None:
    add_hook(host, "SessionStart", 'echo "Purpose: $PURPOSE"')
    host.model.script(say("On it."))
    argv = [*host.interactive_argv, "--", "Fix the crash"]
    with host.interactive(argv, env={"PURPOSE": "repair"}) as terminal:
        terminal.wait_for("On it.")

    assert "Purpose: repair" in host.model.requests[0].text
