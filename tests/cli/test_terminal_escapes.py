"""No command prints a control character that came from a file, an argument or a record."""

import json
import re

import pytest

HOSTILE = "a\x1b[2Jb\x9b31mc\x9d0;title\x07d\u202ee\x7ff\U000e0041g"
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\U000e0041]")


@pytest.fixture
def hostile_data(memory, sandbox):
    memory.run("add", HOSTILE, "--slug", "record", "--body", HOSTILE)
    sandbox.belay("inbox", "add", HOSTILE)
    sandbox.write(".claude/settings.json", json.dumps({"hooks": {HOSTILE: []}}))


@pytest.mark.usefixtures("hostile_data")
@pytest.mark.parametrize(
    "command",
    [
        ["memory", "list"],
        ["memory", "list", "--json"],
        ["memory", "show", "record", "--history"],
        ["memory", "show", HOSTILE],
        ["inbox", "list"],
        ["inbox", "list", "--json"],
        ["start", "--dry-run", "--host", "claude", HOSTILE],
        ["audit"],
    ],
    ids=lambda command: " ".join(command[:3]).replace(HOSTILE, "TEXT"),
)
def test_control_characters_are_escaped(sandbox, command):
    result = sandbox.belay(*command)

    output = result.stdout + result.stderr
    assert "\\u009b31m" in output
    assert CONTROLS.findall(output) == []


@pytest.mark.usefixtures("hostile_data")
def test_json_keeps_its_value(memory):
    assert memory.show("record")["body"] == HOSTILE


@pytest.mark.usefixtures("hostile_data")
def test_a_terminal_gets_only_belays_own_styles(sandbox):
    output = sandbox.belay_on_terminal(
        "memory", "list", env={"TERM": "xterm", "NO_COLOR": ""}
    ).stdout

    assert re.findall("\x1b.{3}", output) == ["\x1b[1m", "\x1b[0m"]
