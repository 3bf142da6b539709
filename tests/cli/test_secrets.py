"""Wherever belay keeps or repeats a text, a secret in it goes."""

import json

import pytest

from rig import NOTE, OFF_TOPIC, PROFILES
from rig.memory_client import AGENT

TOKEN = "ghp_" + "a1b2" * 9


def assert_redacted(text):
    assert "redacted" in text
    assert TOKEN[4:] not in text


def assert_not_kept(sandbox):
    files = (file for file in (sandbox.home / ".local").rglob("*") if file.is_file())
    assert [file.name for file in files if TOKEN[4:].encode() in file.read_bytes()] == []


def test_the_breaker(session):
    answers = [session.ran(f"deploy {TOKEN}", 1, f"refused {TOKEN}") for _ in range(3)]
    assert_redacted(answers[-1].to_model)
    assert_not_kept(session.sandbox)


def test_a_fix_for_an_error_of_no_known_kind(session, memory):
    session.ran("make", 1, f"fatal: the vault does not accept {TOKEN} today")
    assert_not_kept(session.sandbox)
    session.ran("./scripts/unseal.sh")
    session.ran("make")
    assert_redacted(memory.run("list"))
    assert_not_kept(session.sandbox)


def test_a_loop_its_check_and_the_reason_for_its_end(session):
    sandbox = session.sandbox
    session.prompt(f"loop: deploy with {TOKEN}")
    assert_redacted(sandbox.belay("loop", "cancel", f"{TOKEN} leaked").stdout)
    assert_not_kept(sandbox)
    sandbox.belay(
        "loop", "start", "--session", session.id, "--until", f"KEY={TOKEN} false", "Go on"
    )
    for options in ([], ["--json"]):
        shown = sandbox.belay("loop", "status", *options).stdout
        assert shown.count("redacted") >= 3
        assert "a1b2" not in shown


def test_the_goal_of_a_note_in_the_tree(session):
    session.sandbox.user_config('brake.notes = "notes"')
    session.prompt("handoff:")
    session.edited("notes/a.md", NOTE.replace("the login crash", TOKEN))
    assert "belay resume" in session.stop().to_user
    assert_not_kept(session.sandbox)


def test_the_output_of_a_rules_program(session):
    run = json.dumps(["sh", "-c", "cat token; false"])
    session.sandbox.write("token", TOKEN)
    session.sandbox.user_config(f'[[rules.custom]]\nmatch = "Bash"\naction = "run"\nrun = {run}')
    assert_redacted(session.ran("ls").to_model)


def test_a_replay(session):
    session.sandbox.user_config(PROFILES)
    session.record_turn(f"{OFF_TOPIC} {TOKEN}", "No.", (f"git push -f {TOKEN}", 0, ""))
    assert_redacted(session.sandbox.belay("replay", "--profile", "fix", session.transcript).stdout)


def test_an_inbox_link(sandbox):
    sandbox.belay("inbox", "add", "cache the tokens")
    sandbox.belay("inbox", "done", "1", "--link", f"https://example.com/?key={TOKEN}")
    assert_redacted(sandbox.belay("inbox", "list", "--all").stdout)


def test_a_recap_is_redacted_before_it_is_cut_and_is_data_for_an_agent(session):
    for filler in range(100, 700, 30):
        session.record_turn("Go on", "word " * (filler // 5) + TOKEN)
        session.stop()
        shown = session.sandbox.belay("recap", "--session", session.id, env=AGENT).stdout
        assert shown.startswith("<belay-data")
        assert "ghp_" not in shown


def test_slugs_made_from_titles_and_from_names(memory):
    memory.run("add", f"Use {TOKEN}")
    record = json.dumps({"slug": TOKEN, "title": "A token", "body": "Quite another text"})
    memory.run("import", memory.sandbox.write("a.jsonl", record))
    assert len(memory.slugs()) == 2
    assert_not_kept(memory.sandbox)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("mem_write", {"slug": TOKEN, "title": "A", "body": "B"}),
        ("mem_write", {"slug": "a", "title": "A", "body": "B", "kind": TOKEN}),
        ("mem_pin", {"slug": TOKEN}),
    ],
)
def test_a_refusal_does_not_repeat_it(memory, tool, arguments):
    memory.add("other", "Something")
    assert "a1b2" not in memory.call(tool, fails=True, **arguments)
    assert_not_kept(memory.sandbox)


@pytest.mark.parametrize(
    "command",
    ["mysql -u root -p{} shop", "sshpass -p {} ssh a", "redis-cli -a {}", "docker login -p {}"],
)
def test_a_password_behind_a_short_flag(memory, command):
    memory.add("a", command.format("hunter2"))
    assert memory.show("a")["body"] == command.format("[redacted]")
