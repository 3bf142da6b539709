"""What a released version stored opens whole, and what it printed keeps its fields."""

import json
import sqlite3
import time
from contextlib import closing

import pytest

from rig import HookSession, released

pytestmark = pytest.mark.skipif(
    released.ROOT.resolve() != released.ROOT, reason="the stored paths do not exist on this system"
)
VERSIONS = sorted(path.name for path in released.FIXTURES.iterdir())
# These depend on the current time.
VOLATILE_KEYS = {"active", "active_at", "strength", "archived"}


@pytest.fixture(params=VERSIONS)
def version(request):
    return request.param


@pytest.fixture
def restored(version):
    with released.create_sandbox() as sandbox:
        released.restore_files(version)
        yield sandbox


def read_output(version, name):
    return json.loads((released.FIXTURES / version / f"json/{name}.json").read_text())


def contains_values(actual, expected):
    """Whether `actual` has each value of `expected`. It may have more keys and more items."""
    if isinstance(expected, dict | list) and type(actual) is not type(expected):
        return False
    if isinstance(expected, dict):
        keys = expected.keys() - VOLATILE_KEYS
        return all(key in actual and contains_values(actual[key], expected[key]) for key in keys)
    if isinstance(expected, list):
        return all(any(contains_values(item, other) for item in actual) for other in expected)
    return actual == expected


def collect_fields(value, path=""):
    if isinstance(value, dict):
        return {field for key in value for field in collect_fields(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {(path, "list")}.union(*(collect_fields(item, f"{path}[]") for item in value))
    return {(path, "number" if type(value) in (int, float) else type(value).__name__)}


def read_tables(path):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%title%'"
        tables = [row["name"] for row in database.execute(query)]
        return {name: list(map(dict, database.execute(f"SELECT * FROM {name}"))) for name in tables}


def test_stored_data_is_printed_with_the_same_values(restored, version):
    for name, command in released.READ_COMMANDS.items():
        actual, expected = released.run_json_command(restored, command), read_output(version, name)
        assert expected
        if name == "loop-status":  # A loop that was running has been idle since.
            for loop in (loop for loop in expected if loop["status"] != "ended"):
                del loop["status"], loop["reason"]
        assert contains_values(actual, expected), (name, actual)


def test_every_output_keeps_its_fields(restored, version):
    for name, command in (released.READ_COMMANDS | released.OTHER_COMMANDS).items():
        actual = collect_fields(released.run_json_command(restored, command))
        # A field that was null, such as the cost of an unpriced model, may now have a value.
        actual |= {(path, "NoneType") for path, _ in actual}
        assert collect_fields(read_output(version, name)) - actual == set(), name


def test_the_database_keeps_every_row(restored):
    path = restored.home / ".local/share/belay/memory.db"
    expected = read_tables(path)
    assert len(expected) >= 2
    assert restored.belay("memory", "reindex").returncode == 0
    assert contains_values(read_tables(path), expected)


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_a_session_is_rewritten_whole(restored, host):
    path = restored.home / f".local/state/belay/sessions/working-{host}.json"
    expected = json.loads(path.read_text())["data"]
    session = HookSession(restored, host, session_id=f"working-{host}")
    assert session.send("SessionEnd", reason="other").silent
    actual = json.loads(path.read_text())["data"]
    assert actual["ended"]
    del expected["facts"]["context"]
    for key in expected.keys() - {"recap", "loop"}:
        assert contains_values(actual[key], expected[key]), key


def test_approvals_and_pauses_stay_in_force(restored):
    session = HookSession(restored, "claude")
    assert "paused here (overlap)" in session.start().to_user
    assert "on-call engineer" in session.before("terraform destroy").reason
    assert session.before("make deploy").blocked


def test_topic_history_and_links_are_read(restored, version):
    actual = released.run_json_command(restored, "profiles learn")
    assert contains_values(actual, read_output(version, "profiles-learn"))
    (restored.root / "elsewhere").mkdir()
    assert "use-pnpm" in restored.belay("memory", "list", cwd=restored.root / "elsewhere").stdout


def test_a_loop_continues_with_its_count(restored):
    path = next(
        p for p in restored.home.glob(".local/state/belay/loops/*") if '"Go"' in p.read_text()
    )
    stored = json.loads(path.read_text())
    stored["data"]["active_at"] = time.time_ns() // 1_000_000
    path.write_text(json.dumps(stored))
    session = HookSession(restored, "claude", session_id="working-claude")
    assert "round 2 of 50" in session.stop().reason
    restored.write("ok", "")
    assert "`test -e ok` passed" in session.stop().to_user


def test_the_handoff_is_resumed(restored, version):
    actual = released.run_json_command(restored, "resume --dry-run")
    assert actual["argv"][-1] == read_output(version, "resume")["argv"][-1]


def test_the_install_record_restores_the_settings(restored):
    assert restored.belay("uninstall").returncode == 0
    assert json.loads(restored.read(restored.home / ".claude/settings.json")) == {"model": "opus"}
    assert not (restored.home / ".codex/hooks.json").exists()
