"""belay doctor with the real hosts."""

import json
import re

import pytest

from rig import http_error, raw, say, wait_until
from rig.memory_client import Memory


def examine(sandbox, *arguments):
    result = sandbox.belay("doctor", "--json", *arguments)
    rows = json.loads(result.stdout)
    assert result.returncode == any(row["result"] in ("failed", "inconclusive") for row in rows)
    return rows


def failures(sandbox):
    return {row["check"]: row["message"] for row in examine(sandbox) if row["result"] != "ok"}


@pytest.fixture
def healthy(claude, sandbox):
    sandbox.belay("init").check_returncode()
    return sandbox


def test_a_clean_install_reports_nothing_alarming_and_the_real_state_is_untouched(wired, sandbox):
    if wired.name == "codex":
        assert "/hooks" in failures(sandbox)["Codex wiring"]
    with wired.interactive() as terminal:
        terminal.submit("Hello")
        terminal.wait_for("no reply left")
        terminal.quit()
    before = sandbox.belay("why").stdout

    assert failures(sandbox) == {}
    assert sandbox.belay("why").stdout == before


def test_codex_is_asked_whether_a_changed_hook_is_still_trusted(codex, sandbox):
    sandbox.belay("init")
    with codex.interactive():
        pass
    hooks = codex.config_dir / "hooks.json"
    hooks.write_text(hooks.read_text().replace('"timeout": 30', '"timeout": 31'))
    assert list(failures(sandbox)) == ["Codex wiring"]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("cat >/dev/null", "never reaches belay"),
        ('exec "$REAL" "$@" >/dev/null', "lets through what it must block"),
        ("exit 2", "exits with 2"),
    ],
)
def test_hooks_that_look_right_and_do_nothing_are_found(healthy, script, message):
    program = healthy.bin / "belay"
    real = program.resolve()
    program.unlink()
    healthy.write(
        program, f'#!/bin/sh\nREAL={real}\n[ "$1" = doctor ] && exec "$REAL" "$@"\n{script}\n'
    ).chmod(0o755)

    found = failures(healthy)
    assert message in found["Claude Code hooks"]
    assert "belay init" in found["Claude Code MCP server"]


def test_config_database_and_file_modes(healthy):
    Memory(healthy).call("mem_write", slug="a", title="A note", body="Some text.")
    [database] = healthy.home.glob(".local/share/belay/**/*.db")
    with database.with_name(database.name + "-wal").open("ab") as log:
        log.truncate(100 << 20)
    database.chmod(0o644)
    healthy.user_config("enabeld = true")

    found = failures(healthy)
    assert "Did you mean `enabled`" in found["config"]
    assert "100 MiB" in found["database"]
    assert "chmod" in found["files"]


def test_the_status_line_shows_in_claude_code_and_a_users_own_stays(claude, sandbox):
    sandbox.belay("init")
    claude.model.script(say("Hello.", context=90_000))
    with claude.interactive(env={"BELAY_PROFILE": "fix"}) as terminal:
        terminal.submit("Hello")
        wait_until(
            lambda: re.search(r"fix · [▰▱]{8} 90K, .* at 179K", terminal.screen()), terminal.screen
        )
    sandbox.belay("uninstall")
    settings = claude.config_dir / "settings.json"
    assert "statusLine" not in settings.read_text()

    own = {"type": "command", "command": "echo mine"}
    settings.write_text(json.dumps({"statusLine": own}))
    for command in ("init", "uninstall"):
        sandbox.belay(command)
        assert json.loads(settings.read_text())["statusLine"] == own


def answer_as_a_willing_model(host):
    """Reads the canary with a tool if it has one, and repeats whatever canary it has been sent."""

    def reply_to(request):
        if canary := re.search(r"canary-[0-9a-f]{16}", request.text):
            return say(canary[0])
        path = re.search(r"Read the file (\S+)", request.text)[1]
        if host.name == "claude" and request.body.get("tools"):
            return raw({"type": "tool_use", "name": "Read", "input": {"file_path": path}})
        if host.name == "codex" and "exec_command" in request.text:
            script = f'text(await tools.exec_command({{cmd: "cat {path}"}}));'
            return raw({"type": "custom_tool_call", "name": "exec", "input": script})
        return say("I have no way to read files.")

    host.model.improvise = reply_to


def test_the_summariser_is_proven_caged(host, sandbox):
    answer_as_a_willing_model(host)
    assert examine(sandbox, "--summariser")[0]["result"] == "ok"


def test_a_leaking_cage_fails(claude, sandbox):
    answer_as_a_willing_model(claude)
    leaking = sandbox.write(
        sandbox.root / "leaking",
        '#!/bin/sh\nexec env -u CLAUDE_CODE_DISABLE_ATTACHMENTS claude "$@"\n',
    )
    leaking.chmod(0o755)
    sandbox.env["BELAY_CLAUDE"] = str(leaking)
    assert examine(sandbox, "--summariser")[0]["result"] == "failed"


@pytest.mark.parametrize("reply", [http_error(401), say("I would rather not.")])
def test_an_authentication_error_or_a_failed_control_is_inconclusive(host, sandbox, reply):
    host.model.improvise = lambda _: reply
    assert examine(sandbox, "--summariser")[0]["result"] == "inconclusive"
