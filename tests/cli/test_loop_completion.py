"""When a loop's work counts as done, blocked or idle."""

import json
import time

import pytest

from rig.loops import launch_session, list_loops, start_loop, work_and_stop

PLAN = "- [ ] first\n- [ ] second\n"


def launch_plan(session, text=PLAN, check="true"):
    session.sandbox.write("PLAN.md", text)
    session = launch_session(session, "start", "--plan", "PLAN.md", "--until", check)
    session.start()
    return session


def rewind_activity(sandbox, minutes):
    [path] = sandbox.home.glob(".local/state/belay/loops/*.json")
    record = json.loads(path.read_text())
    record["data"]["active_at"] = int(time.time() - minutes * 60) * 1000
    path.write_text(json.dumps(record))


def test_a_check_that_passed_at_the_start_needs_the_marker(session):
    start_loop(session, "--until", "true")
    assert "LOOP_DONE" in work_and_stop(session, "I will start by reading the code.").reason
    assert "passed" in work_and_stop(session, "Finished.\nLOOP_DONE").to_user


def test_breaking_and_restoring_such_a_check_proves_nothing(session, sandbox):
    start_loop(session, "--until", "test ! -e broken")
    broken = sandbox.write("broken", "")
    assert work_and_stop(session, "LOOP_DONE").blocked
    broken.unlink()
    assert work_and_stop(session, "Now for the rest.").blocked


def test_a_new_worktree_lacks_the_changes_that_failed_the_check(session, sandbox):
    sandbox.write("failing_test", "")
    flags = ("--until", "test ! -e failing_test", "--worktree", "--", "Fix it")
    session = launch_session(session, "start", *flags)
    sandbox.git("worktree", "add", sandbox.root / "worktree")
    session.cwd = sandbox.root / "worktree"
    session.start()
    assert work_and_stop(session).blocked


@pytest.mark.parametrize(
    "check", ["mkae test", "./README.md", "true && mkae", "mkae 2>&1 | cat", "echo 'open"]
)
def test_a_check_that_cannot_run_is_refused(session, sandbox, check):
    host = {"BELAY_CLAUDE": "/bin/true"}
    for words in (["start"], ["loop", "start", "--session", session.id]):
        result = sandbox.belay(*words, "--until", check, "Fix it", env=host)
        assert result.returncode != 0
        assert "cannot run" in result.stderr
    assert list_loops(sandbox) == []


def test_a_dry_run_does_not_run_the_check(sandbox):
    sandbox.belay("start", "--dry-run", "--until", "touch ran", "Fix it").check_returncode()
    assert not (sandbox.repo / "ran").exists()


def test_an_item_needs_the_marker_and_the_check(session, sandbox):
    session = launch_plan(session, check="test ! -e broken")
    assert work_and_stop(session, "I could not do this item.").blocked
    broken = sandbox.write("broken", "")
    assert work_and_stop(session, "LOOP_DONE").blocked
    assert sandbox.read("PLAN.md") == PLAN
    broken.unlink()
    work_and_stop(session, "LOOP_DONE")
    assert sandbox.read("PLAN.md") == "- [x] first\n- [ ] second\n"


def test_an_item_needs_the_marker_though_the_check_failed_at_the_start(session, sandbox):
    session = launch_plan(session, check="test -e done")
    sandbox.write("done", "")
    assert work_and_stop(session, "The build works again.").blocked
    assert sandbox.read("PLAN.md") == PLAN


def test_a_finished_item_with_the_same_text_is_not_repeated(session):
    session = launch_plan(session, "- [ ] run the tests\n- [x] run the tests\n")
    assert "every item" in work_and_stop(session, "LOOP_DONE").to_user


def test_a_blocked_item_is_reported_and_stays_open(session, sandbox):
    session = launch_plan(session)
    answer = work_and_stop(session, "I tried.\nLOOP_BLOCKED: the API is gone")
    assert '"first" is blocked and stays open: the API is gone' in answer.to_user
    assert sandbox.read("PLAN.md") == PLAN
    assert list_loops(sandbox)[0]["items"] == ["first", "second"]


@pytest.mark.parametrize("rest", ["Deferred: second\n", "<!--\n- [ ] second\n-->\n"])
def test_an_item_that_is_removed_is_not_done(session, sandbox, rest):
    session = launch_plan(session)
    sandbox.write("PLAN.md", "- [ ] first\n\n" + rest)
    assert "without being done: second" in work_and_stop(session, "LOOP_DONE").to_user
    assert "every item" not in list_loops(sandbox)[0]["reason"]


def test_an_item_without_progress_is_blocked(session, sandbox):
    session = launch_plan(session)
    answers = [session.stop("I could not do this item.") for _ in range(3)]
    assert '"first" is blocked' in answers[-1].to_user
    assert sandbox.read("PLAN.md") == PLAN


def test_a_secret_in_the_check_is_never_shown_and_ends_with_the_loop(session, sandbox):
    secret = "hV8x2LqP9zT4mWc7"
    start_loop(session, "--until", f"API_TOKEN={secret} test -e done")
    shown = work_and_stop(session).reason + sandbox.belay("loop", "status", "--json").stdout
    sandbox.write("done", "")
    shown += session.stop().to_user + sandbox.belay("loop", "status").stdout
    assert "passed" in shown
    assert secret not in shown
    files = [path for path in sandbox.home.rglob("*") if path.is_file()]
    assert [path for path in files if secret.encode() in path.read_bytes()] == []


@pytest.mark.parametrize("next_event", ["tool", "stop", "prompt"])
def test_a_long_command_or_a_suspend_is_no_idle_time(session, sandbox, next_event):
    start_loop(session).before("make world")
    rewind_activity(sandbox, 130)
    assert list_loops(sandbox)[0]["status"] == "active"
    if next_event == "tool":
        session.ran("make world")
    if next_event == "prompt":
        session.prompt("status?")
    assert session.stop().blocked


@pytest.mark.parametrize("is_crashed", [False, True])
def test_a_loop_that_the_user_left_ends_after_two_hours(session, sandbox, is_crashed):
    start_loop(session).ran()
    if not is_crashed:
        session.send("Interrupt")
    rewind_activity(sandbox, 121)
    answer = session.start("resume") if is_crashed else session.prompt("Something else")
    assert "idle for two hours" in answer.to_user
    assert not session.stop().blocked


def test_a_read_only_profile_starts_no_loop(session, sandbox):
    sandbox.user_config("[profiles.review]\nread_only = true\n")
    session.env["BELAY_PROFILE"] = "review"
    assert "read-only" in session.prompt("loop: fix the build").reason
    assert list_loops(sandbox) == []
