"""Input far past a limit is refused with that limit's name, in less memory than it would fill."""

import pytest

CAP_KIB = 400 * 1024
GIGABYTE = 1024**3


def capped(sandbox, line):
    result = sandbox.run("sh", "-c", f"ulimit -v {CAP_KIB}; {line}")
    assert result.returncode in (0, 1), result.stderr
    return result.stdout + result.stderr


def letters(count, letter="x"):
    return f"head -c {count} /dev/zero | tr '\\0' '{letter}'"


CALL = '{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":'


@pytest.mark.parametrize(
    ("start", "filling", "command", "limit"),
    [
        (CALL + '{"command":"', letters(GIGABYTE // 2), "hook --host claude", "64 MiB"),
        (CALL, letters(10_000_000, "["), "hook --host codex", "512"),
        ('{"id":1,"method":"', letters(GIGABYTE // 2), "mcp", "64 MiB"),
        ('{"id":1,"params":', letters(10_000_000, "["), "mcp", "512"),
        ("", "yes", "memory add Endless", "1 MiB"),
    ],
)
def test_streams(sandbox, start, filling, command, limit):
    assert limit in capped(sandbox, f"(printf '{start}'; {filling}) | belay {command}")


@pytest.mark.parametrize("config", ["enabled = false", '[rules]\nmode = "off"'])
@pytest.mark.parametrize("filling", [letters(70_000_000, " "), letters(1000, "[")])
def test_an_oversized_call_passes_where_no_rule_is_enforced(sandbox, config, filling):
    sandbox.user_config(config)
    assert capped(sandbox, f"(printf '{CALL}'; {filling}) | belay hook --host claude") == ""


@pytest.mark.parametrize(
    ("name", "command", "told"),
    [
        ("../home/.config/belay/config.toml", "config", "1 MiB"),
        (".belay.toml", "config", "1 MiB"),
        ("big.md", "memory import big.md", "MiB"),
        ("big.jsonl", "memory import big.jsonl", "MiB"),
        ("big.jsonl", "report big.jsonl", "skipped"),
        ("note.md", "resume --dry-run note.md", "MiB"),
    ],
)
def test_files(sandbox, name, command, told):
    with sandbox.write(name, "").open("r+b") as file:
        file.truncate(GIGABYTE)
        file.write(b"# A\n")
    assert told in capped(sandbox, f"belay {command}")
