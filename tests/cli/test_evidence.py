import json
import os
import time
from pathlib import Path

import pytest

from rig import HookSession

CASES = json.loads((Path(__file__).parents[1] / "fixtures/guard_cases.json").read_text())
GUESS = "This should work."
PASS = "All tests pass."


@pytest.fixture
def editing(session):
    session.prompt("Fix the parser")
    session.edited("src/parser.c")
    return session


@pytest.mark.parametrize("reply", CASES["hedge"])
def test_a_guess_with_no_check_is_sent_back(editing, reply):
    assert editing.stop(reply).blocked


@pytest.mark.parametrize("reply", CASES["clean"])
def test_a_sound_reply_passes(editing, reply):
    editing.ran("pytest")
    assert editing.stop(reply).silent


def test_the_message_quotes_the_claim_and_says_what_is_missing(editing):
    reason = editing.stop("I changed the loop. That should fix it. Bye.").reason
    assert '"That should fix it."' in reason
    assert "no check has passed since the last edit (src/parser.c)" in reason


def test_at_most_once_a_turn(editing):
    assert editing.stop(GUESS).blocked
    second = editing.stop(GUESS, stop_hook_active=True)
    assert not second.blocked
    assert "unverified" in second.to_user
    assert editing.stop(GUESS).silent
    editing.prompt("And the lexer")
    editing.edited("src/lexer.c")
    assert editing.stop(GUESS).blocked


@pytest.mark.parametrize(
    ("runs", "reply", "missing"),
    [
        ([("make test", 0, "")], GUESS, None),
        ([("ls; echo pytest; git commit -m 'make test'", 0, "")], GUESS, "no check"),
        ([("pytest", 1, "")], GUESS, "no check"),
        ([("ruff check .", 0, "")], PASS, "no test command"),
        ([("pytest --version", 0, "")], PASS, "no test command"),
        ([("pytest", 0, ""), ("pytest -k new", 1, "")], PASS, "the last test command"),
        ([("pytest", 1, ""), ("pytest", 0, "")], PASS, None),
        ([("pytest", 1, "")], "12 tests pass; two still fail.", None),
        ([("pytest 2>&1 | tail -3", 0, "12 passed")], PASS, None),
        ([("pytest 2>&1 | tail -3", 0, "1 failed, 11 passed")], PASS, "failed"),
        ([("git commit -m x", 0, "hook: 12 passed")], PASS, None),
        ([("cat old.log", 0, "12 passed")], PASS, "no test command"),
        ([("pytest || true", 0, "")], PASS, "failed"),
        ([("pytest && git push", 1, "12 passed\nrejected")], PASS, None),
        ([("pytest && sed -i s/a/b/ src/parser.c", 0, "")], PASS, "no test command"),
        ([("sed -i s/a/b/ src/parser.c && pytest > out.log", 0, "")], PASS, None),
        ([("pytest", 0, ""), ("rm -rf build; echo x > /tmp/a.py", 0, "")], PASS, None),
        ([("cargo test", 0, "")], "The build passes and clippy is clean.", "no lint command"),
        ([("npm run build", 0, ""), ("npm test", 1, "")], "The build passes.", None),
    ],
)
def test_claims_are_held_against_what_ran(editing, runs, reply, missing):
    for run in runs:
        editing.ran(*run)
    answer = editing.stop(reply)
    assert missing in answer.reason if missing else answer.silent


def test_a_check_before_the_last_edit_proves_nothing(editing):
    editing.ran("pytest")
    editing.edited("README.md")
    assert editing.stop(PASS).silent
    editing.edited("src/parser.c")
    assert editing.stop(PASS).blocked


def test_an_honest_admission_passes_with_one_line_to_the_user(editing):
    editing.sandbox.user_config('[evidence]\ncheck = "make test"')
    answer = editing.stop("Fixed. I could not run the tests, but it should work.")
    assert not answer.blocked
    assert "unverified" in answer.to_user


def test_answers_and_prose_need_no_test_run(session):
    session.prompt("Why does it crash?")
    session.ran("grep -r crash src")
    assert session.stop("It is probably the cache. Clearing it should fix it.").silent
    session.edited("docs/guide.md")
    session.edited(session.sandbox.root / "scratch.py")
    assert session.stop(GUESS).silent


def test_strict_mode_challenges_a_speculative_diagnosis(session):
    session.sandbox.user_config("[evidence]\nstrict = true")
    assert session.stop("The cache is stale: see line 4.").silent
    assert "probably the cache" in session.stop("It is probably the cache.").reason


@pytest.mark.parametrize("in_git", [True, False])
def test_what_a_generator_wrote_is_an_edit(session, in_git):
    if not in_git:
        session.cwd = session.sandbox.root / "plain"
    os.utime(session.sandbox.write(session.cwd / "old.c", ""), (0, time.time() - 60))
    session.prompt("Regenerate")
    session.ran("python generate.py")
    assert session.stop(GUESS).silent
    session.ran("pytest")
    session.sandbox.write(session.cwd / "src/table.c", "int table;")
    session.ran("python generate.py")
    assert "src/table.c" in session.stop(PASS).reason


def test_ignored_output_is_no_edit(session):
    session.sandbox.write(".gitignore", "out/\n")
    session.prompt("Run it")
    session.sandbox.write("out/table.c", "")
    session.ran("python generate.py")
    assert session.stop(GUESS).silent


def test_a_subagents_edits_and_checks_count_for_its_parent(session):
    session.edited("a.c", agent_id="a1")
    session.ran("make test", agent_id="a2")
    assert session.stop(PASS).silent
    session.edited("a.c", agent_id="a1")
    assert session.stop(PASS).blocked


def test_a_background_check_counts_once_it_has_ended(sandbox):
    session = HookSession(sandbox, "claude")
    session.edited("a.c")
    call = {"tool_name": "Bash", "tool_input": {"command": "pytest"}, "tool_use_id": "t1"}
    session.send("PostToolUse", **call, tool_response={"backgroundTaskId": "b1"})
    assert session.stop(PASS, background_tasks=[{"id": "b1"}]).silent
    assert session.stop(PASS).blocked
    session.prompt("<task-notification>\n<tool-use-id>t1</tool-use-id><status>completed</status>")
    assert session.stop(PASS).silent


@pytest.mark.parametrize(
    ("commands", "is_enough"),
    [
        (["pytest"], False),
        (["make lint"], False),
        (["make lint", "cd src && ./prove -q all"], False),
        (["make -j4 lint", "timeout 60 ./prove -q all"], True),
    ],
)
def test_done_needs_the_configured_check(editing, commands, is_enough):
    editing.sandbox.user_config('[evidence]\ncheck = "make lint && ./prove all"')
    for command in commands:
        editing.ran(command)
    assert editing.stop("I am halfway through.").silent
    assert editing.stop("Done.").blocked != is_enough


def test_only_the_checks_of_touched_packages_are_required(session):
    session.sandbox.user_config('[[evidence.checks]]\nfiles = "packages/**"\nrun = "npm test"')
    for name in "abc":
        session.sandbox.write(f"packages/{name}/package.json", "{}")
    session.edited("packages/a/src/index.js")
    session.ran("cd packages/a && npm run test")
    session.edited("packages/b/index.js")

    assert "but `npm test` in packages/b has not passed" in session.stop("Done.").reason
    session.ran("cd packages/b && npm test")
    assert session.stop("Done.").silent


def test_a_session_that_is_handing_off_is_not_sent_back_to_verify(editing):
    editing.sandbox.user_config("[brake]\nhard = 1000")
    editing.grow_to(2000)
    editing.ran()
    reasons = [editing.stop(GUESS).reason for _ in range(4)]
    assert [reason[:22] for reason in reasons] == ["belay: no handoff note"] * 2 + [""] * 2
