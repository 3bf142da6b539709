import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from rig import HookSession

BUILD = "make all"


def fail(session, times=1, command=BUILD, error="make: *** No rule to make target 'all'", **fields):
    return [session.ran(command, 2, error, **fields) for _ in range(times)]


def test_a_hint_at_three_a_change_of_approach_at_five_and_then_a_denial(session):
    answers = fail(session, 4)
    assert session.before(BUILD).silent
    answers += fail(session)

    assert [answer.silent for answer in answers] == [True, True, False, True, False]
    assert "> make: *** No rule to make target 'all'" in answers[2].to_model
    assert "Change your approach" in answers[4].to_model
    assert session.before(BUILD).permission == "deny"
    assert session.before("make clean").silent


def test_alternating_calls_are_counted_apart(session):
    for _ in range(5):
        for number in range(12):
            fail(session, command=f"./step {number}")
    assert all(session.before(f"./step {number}").blocked for number in range(12))


def test_parallel_failures_are_counted_exactly(session):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda _: fail(session)[0], range(20)))
    assert sum(not answer.silent for answer in answers) == 2
    assert "failed 20 times" in session.before(BUILD).reason


def test_same_ignores_spacing_and_the_description(session):
    for command in ("a b&&c", " a  b && c", "a\tb &&c\n", "a \\\n b && c", "a b  &&  c"):
        fail(session, command=command)
    call = {"description": "Try again", "command": "a b && c"}
    assert session.send("PreToolUse", tool_name="Bash", tool_input=call).blocked


@pytest.mark.parametrize(
    ("failing", "other"),
    [
        ("grep 'a b' f", "grep 'a  b' f"),
        ("python <<E\nif x:\nrun()\nE", "python <<E\nif x:\n  run()\nE"),
        ("./run " + "x" * 5000 + " 1", "./run " + "x" * 5000 + " 2"),
    ],
    ids=["quotes", "here-document", "long"],
)
def test_same_uses_the_whole_input(session, failing, other):
    fail(session, 5, failing)
    assert session.before(failing).blocked
    assert session.before(other).silent


def test_a_success_clears_the_count(session):
    fail(session, 2, "curl -f localhost")
    session.ran("curl -f localhost")
    assert all(answer.silent for answer in fail(session, 2, "curl -f localhost"))


@pytest.mark.parametrize(
    "lift",
    [
        lambda session: session.edited("Makefile"),
        lambda session: session.ran("sed -i s/a/b/ Makefile"),
        lambda session: session.ran("python generate.py"),
        lambda session: session.ran("pip install make"),
        lambda session: session.ran("sleep 30"),
        lambda session: session.prompt("Try it again"),
        lambda session: session.sandbox.user_config("[breaker]\ncooldown = 0"),
    ],
    ids=["edit", "sed", "generator", "install", "wait", "prompt", "cooldown"],
)
def test_what_lifts_a_denial(session, lift):
    fail(session, 5)
    lift(session)
    assert session.before(BUILD).silent


def test_looking_around_lifts_nothing(session):
    fail(session, 5)
    session.ran("ls -l && git status && cat Makefile")
    session.prompt("<task-notification>done</task-notification>")
    assert session.before(BUILD).blocked


def test_a_failing_call_is_not_its_own_remedy(session):
    command = "cp a.c b.c && make > build.json"
    fail(session, 5, command)
    assert session.before(command).blocked


def test_a_poll_with_its_own_wait_is_never_denied(session):
    fail(session, 8, "sleep 20; gh pr checks")
    assert session.before("sleep 20; gh pr checks").silent


def test_the_same_error_across_edits_gets_advice_and_no_denial(session):
    advice = []
    for number in range(8):
        session.edited("a.c", str(number))
        assert session.before(BUILD).silent
        advice += [fail(session, error=f"a.c: no such symbol (0.{number}s)")[0].to_model]
    assert ["very same error" in text for text in advice].count(True) == 2


def test_fixing_and_rerunning_is_silent(session):
    for number in range(8):
        session.edited("a.c", str(number))
        assert fail(session, error=f"{8 - number} tests failed")[0].silent


def test_each_agent_has_its_own_count(session):
    fail(session, 5, agent_id="a1")
    assert session.before(BUILD, agent_id="a1").blocked
    assert session.before(BUILD).silent


def test_warn_mode_never_denies(session):
    session.sandbox.user_config('[breaker]\nmode = "warn"')
    fail(session, 5)
    answer = session.before(BUILD)
    assert not answer.blocked
    assert "failed 5 times" in answer.to_user


def test_an_interrupt_is_no_failure(sandbox):
    assert all(a.silent for a in fail(HookSession(sandbox, "claude"), 5, is_interrupt=True))


def test_a_secret_in_a_failing_call_is_not_stored(session):
    fail(session, 5, "curl -H 'Authorization: Bearer hunter2hunter2' localhost")
    stored = (session.sandbox.home / ".local/state").rglob("*")
    assert not [path for path in stored if path.is_file() and "hunter2" in path.read_text()]


def test_an_invalid_claude_edit_gets_advice_only(sandbox):
    session = HookSession(sandbox, "claude")
    call = session.edit_call("a.c")
    error = {"tool_response": "<tool_use_error>String to replace not found</tool_use_error>"}
    answers = [
        session.send("PostToolBatch", tool_calls=[call | error | {"tool_use_id": f"t{number}"}])
        for number in range(6)
    ]
    assert "String to replace not found" in answers[2].to_model
    assert session.send("PreToolUse", **call).silent


def test_a_codex_mcp_failure_is_found_in_the_rollout(sandbox):
    session = HookSession(sandbox, "codex")
    answers = []
    for number in range(6):
        arguments = json.loads('{"a": 1, "b": 2}' if number % 2 else '{"b": 2, "a": 1}')
        call = {"tool_name": "mcp__db__query", "tool_input": arguments, "tool_use_id": f"c{number}"}
        answers.append(session.send("PreToolUse", **call))
        result = {"content": [{"type": "text", "text": "no such table"}], "isError": True}
        session.append_event("item_completed", item={"id": f"c{number}", "result": result})

    assert "no such table" in answers[3].to_model
    assert [answer.blocked for answer in answers] == [False] * 5 + [True]
