"""Bad input is refused with its cause."""

import json
import sqlite3
from contextlib import closing

import pytest


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("topic.inbox = 3", "text in quotes"),
        ("profiles.a.keywords = [1]", "list"),
        ('enabled = "no"', "true or false"),
        ("prices.a.input = -1", "from 0 up"),
        ('topic.force_prefix = " "', "cannot be empty"),
        ("[=", "key"),
        ("[profiles.błąd]", "table header"),
        ("enabled = да", "value"),
        ("brake = 3", "[brake]"),
        ("profiles = 3", "[profiles.NAME]"),
        ("rules.custom = 3", "[[rules.custom]]"),
    ],
)
def test_a_config_mistake(sandbox, toml, cause):
    sandbox.user_config(toml)
    result = sandbox.belay("config")
    assert result.returncode == 1
    assert "config.toml:1" in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", b'{"title": "A", "body": "B"', "not one whole JSON object"),
        ("a.jsonl", b'{"title": "caf\xe9 noir"}', "not UTF-8"),
        ("a.jsonl", b'{"title": "A", "body": ["B"]}', "`body` must be text"),
        ("a.md", b"---\n- a\n- b\n---\nText", "front matter"),
    ],
)
def test_a_file_to_import(memory, sandbox, name, content, cause):
    (sandbox.repo / name).write_bytes(content)
    result = sandbox.belay("memory", "import", name)
    assert cause in result.stdout + result.stderr
    assert memory.slugs() == set()


def test_a_database_to_import_cannot_lead_to_other_files(memory, sandbox):
    private = sandbox.write("private.md", "Not for the memory")
    file = sandbox.write("theirs/memory.db", "")
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("CREATE TABLE other(id)")
        assert "not a skillmem database" in sandbox.belay("memory", "import", file).stderr
        database.execute("CREATE TABLE memory_items(id, slug, title, body, body_path)")
        database.execute("INSERT INTO memory_items VALUES(1, 'a', 'A', '', ?)", [str(private)])
    result = sandbox.belay("memory", "import", file)
    assert "lies outside" in result.stdout + result.stderr
    assert memory.slugs() == set()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["memory", "import", "missing"], "there is no missing"),
        (["memory", "add", "A", "--kind", "recipe"], "skill"),
        (["inbox", "add", "x" * 10_001], "10"),
        (["memory", "reveiw"], "Did you mean `review`?"),
        (["init", "--rpeo"], "Did you mean `--repo`?"),
        (["recall", "login"], "`belay memory search`"),
        (["inbox", "done", "1"], "the inbox is empty"),
        (["start", "--dry-run", "--until", " ", "Go"], "--until needs a command"),
    ],
)
def test_an_argument(sandbox, words, cause):
    result = sandbox.belay(*words)
    assert result.returncode == 1
    assert cause in result.stderr


def test_a_lifetime_that_would_expire_at_once(memory):
    assert "ttl_days" in memory.call("mem_write", True, slug="a", title="A", body="B", ttl_days=-1)


def test_host_state_of_another_shape_is_left_alone(sandbox):
    text = json.dumps({"mcpServers": []})
    file = sandbox.write(sandbox.home / ".claude.json", text)
    assert "must be an object" in sandbox.belay("init", "--host", "claude").stderr
    assert file.read_text() == text


def test_a_report_overwrites_no_transcript(session):
    session.grow_to(1000)
    before = session.transcript.read_text()
    result = session.sandbox.belay("report", "--html", session.transcript, session.transcript)
    assert "would be overwritten" in result.stderr
    assert session.transcript.read_text() == before
