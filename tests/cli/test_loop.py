"""The keep-going loop, on the binary with each host's payloads."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rig import NOTE, HookSession, wait_until
from rig.loops import launch_session, list_loops, start_loop, work_and_stop

CHECK = "test -e done || { echo 'FAILED: 2 of 9'; exit 3; }"
PLAN = "# Plan\n- [x] old\n- [ ] first\n- [ ] second\n"
WIDE = "[brake]\ncompacts_at = 1_000_000\n"
AGENT = {"CLAUDECODE": "1"}


def test_a_stop_is_refused_with_the_task_the_round_and_the_failure(session, sandbox):
    start_loop(session, "--until", CHECK)
    answer = work_and_stop(session, "All done.\nLOOP_DONE")
    assert answer.blocked
    for part in ("fix it", "round 1 of 50", "exited with 3", "> FAILED: 2 of 9"):
        assert part in answer.reason

    sandbox.write("done", "")
    answer = session.stop()
    assert not answer.blocked
    assert "passed" in answer.to_user
    assert session.stop().silent


def test_the_check_has_a_time_limit(session, sandbox):
    sandbox.user_config("[loop]\ntime_limit = 1\n")
    assert "did not end within 1 s" in start_loop(session, "--until", "sleep 600").stop().reason


@pytest.mark.parametrize("prompt", ["why does the loop keep running?", "a loop: why?", "loop:"])
def test_only_a_request_starts_a_loop(session, prompt):
    session.prompt(prompt)
    assert not session.stop().blocked


def test_the_marker_counts_only_as_the_whole_last_line(session):
    assert "LOOP_DONE" in session.prompt("loop: fix it").to_model
    for reply in ("I will say LOOP_DONE", "LOOP_DONE\nOne more thing.", "`LOOP_DONE`"):
        assert work_and_stop(session, reply).blocked
    assert "reports the task done" in work_and_stop(session, "Mended.\nLOOP_DONE\n").to_user


def test_the_marker_needs_the_evidence_gate_to_agree(session, sandbox):
    sandbox.user_config('[evidence]\ncheck = "make test"\n')
    session.prompt("loop: fix it")
    session.edited("a.py")
    for _ in range(2):
        assert "make test" in work_and_stop(session, "LOOP_DONE").reason
    session.ran("make test")
    assert not session.stop("LOOP_DONE").blocked


def test_a_loop_holds_only_its_own_session(session, sandbox):
    other = HookSession(sandbox, session.host)
    start_loop(session)
    assert other.stop().silent
    assert session.stop().blocked


@pytest.mark.parametrize("owner", ["", " ", "null"])
def test_an_empty_owner_is_refused(sandbox, owner):
    assert "not a session's id" in sandbox.belay("loop", "start", "--session", owner, "x").stderr
    assert list_loops(sandbox) == []


def test_start_finds_the_one_live_session(session, sandbox):
    assert "no session is live" in sandbox.belay("loop", "start", "x").stderr
    other = HookSession(sandbox, session.host)
    for each in (session, other, HookSession(sandbox, session.host, cwd=sandbox.home)):
        each.start()
    refusal = sandbox.belay("loop", "start", "x").stderr
    assert session.id in refusal
    assert other.id in refusal

    other.send("SessionEnd", reason="other")
    sandbox.belay("loop", "start", "x").check_returncode()
    assert session.stop().blocked


def test_an_agent_handles_only_its_own_loop_and_gives_no_command(session, sandbox):
    own = {"CLAUDE_CODE_SESSION_ID" if session.host == "claude" else "CODEX_SESSION_ID": session.id}
    other = start_loop(HookSession(sandbox, session.host))
    assert "for the owner" in sandbox.belay("loop", "start", "--until", "true", "x", env=own).stderr
    sandbox.belay("loop", "start", "x", env=own).check_returncode()
    assert session.stop().blocked
    for flags in (["--all"], ["--session", other.id]):
        assert "only its own" in sandbox.belay("loop", "cancel", *flags, env=own).stderr
    sandbox.belay("loop", "cancel", env=own).check_returncode()
    assert not session.stop().blocked
    assert other.stop().blocked


def test_an_agent_cannot_end_or_replace_the_owners_loop(session, sandbox):
    own = {"CLAUDE_CODE_SESSION_ID" if session.host == "claude" else "CODEX_SESSION_ID": session.id}
    other = start_loop(HookSession(sandbox, session.host))
    start_loop(session, "--until", CHECK)
    for words in (["cancel"], ["start", "x"], ["start", "--session", other.id, "x"]):
        assert "is the owner's" in sandbox.belay("loop", *words, env=own).stderr
    assert "FAILED" in session.stop("LOOP_DONE").reason
    assert "fix it" in other.stop().reason


def test_a_word_in_brackets_stays_whole(session, sandbox):
    sandbox.belay("loop", "start", "--session", session.id, "--until", "[ -e a,b ]", "[a,b]", "[]")
    assert [(loop["task"], loop["until"]) for loop in list_loops(sandbox)] == [
        ("[a,b] []", "[ -e a,b ]")
    ]


def test_status_sees_a_codex_rate_limit_before_any_hook_does(sandbox):
    session = start_loop(HookSession(sandbox, "codex"))
    name = time.strftime(f"sessions/%Y/%m/%d/rollout-0-{session.id}.jsonl")
    session.transcript = sandbox.write(sandbox.home / ".codex" / name, "")
    assert list_loops(sandbox)[0]["status"] == "active"
    session.append_event("task_complete", error={"codex_error_info": "usage_limit_exceeded"})
    assert "rate limit" in list_loops(sandbox)[0]["reason"]


def test_cancel_tells_its_reason_and_spares_a_later_loop(session, sandbox):
    start_loop(session).start("compact")
    sandbox.belay("loop", "cancel", "wrong", "approach").check_returncode()
    answer = session.stop()
    assert not answer.blocked
    assert "cancelled (wrong approach)" in answer.to_user
    assert "no loop is live" in sandbox.belay("loop", "cancel").stderr
    assert start_loop(session).stop().blocked


def test_cancel_asks_which_of_several(session, sandbox):
    second, third = (start_loop(HookSession(sandbox, session.host)) for _ in range(2))
    start_loop(session)
    assert second.id in sandbox.belay("loop", "cancel").stderr
    sandbox.belay("loop", "cancel", "--session", second.id)
    assert [each.stop().blocked for each in (session, second, third)] == [True, False, True]
    sandbox.belay("loop", "cancel", "--all")
    assert {loop["status"] for loop in list_loops(sandbox)} == {"ended"}


def test_cancel_works_while_the_check_runs(session, sandbox):
    start_loop(
        session,
        "--until",
        "test -e armed && touch running && until test -e go; do sleep 0.05; done; false",
    )
    sandbox.write("armed", "")
    with ThreadPoolExecutor() as pool:
        stopping = pool.submit(session.stop)
        wait_until((sandbox.repo / "running").exists)
        cancelled = sandbox.belay("loop", "cancel")
        sandbox.write("go", "")
    assert cancelled.returncode == 0
    assert not stopping.result().blocked
    assert list_loops(sandbox)[0]["status"] == "ended"


@pytest.mark.parametrize(
    ("error", "status", "told"),
    [("rate_limit", 429, "rate limit"), ("authentication_failed", 401, "authenticate")],
)
def test_the_hosts_error_ends_it_and_words_do_not(session, error, status, told):
    start_loop(session)
    assert work_and_stop(session, f"API Error {status}: {error}. Usage limit reached.").blocked
    if session.host == "claude":
        session.send("StopFailure", error=error)
    else:
        info = {"response_too_many_failed_attempts": {"http_status_code": status}}
        session.append_event("task_complete", error={"codex_error_info": info})
    assert told in session.prompt("Hello again").to_user
    assert not session.stop().blocked


@pytest.mark.parametrize(
    ("error", "status"),
    [
        ("oauth_org_not_allowed", "ended"),
        ("account_on_hold", "ended"),
        ("verification_required", "ended"),
        ("cloud_credential_error", "ended"),
        ("billing_error", "ended"),
        ("overloaded", "active"),
        ("max_output_tokens", "active"),
    ],
)
def test_an_account_error_ends_it_and_a_transient_one_does_not(sandbox, error, status):
    start_loop(HookSession(sandbox, "claude")).send("StopFailure", error=error)
    assert list_loops(sandbox)[0]["status"] == status


def test_the_round_limit_ends_it(session):
    start_loop(session, "--max", "2")
    answers = [work_and_stop(session) for _ in range(3)]
    assert [answer.blocked for answer in answers] == [True, True, False]
    assert "limit of 2 rounds" in answers[-1].to_user


@pytest.mark.parametrize("flags", [[], ["--until", "false"]])
def test_three_empty_rounds_end_it(session, flags):
    assert work_and_stop(start_loop(session, *flags)).blocked
    answers = [session.stop(stop_hook_active=True) for _ in range(3)]
    assert [answer.blocked for answer in answers] == [True, True, False]
    assert "no edit and no command" in answers[-1].to_user


def test_a_real_question_ends_it(session):
    start_loop(session)
    assert work_and_stop(session, "Why did it fail? The port was taken.").blocked
    assert "question" in work_and_stop(session, "Which database should I migrate?").to_user


def test_background_work_spends_no_round(sandbox):
    session = start_loop(HookSession(sandbox, "claude"))
    for _ in range(4):
        assert session.stop(background_tasks=[{"id": "b1"}]).silent
    assert "round 1 of" in session.stop().reason


def test_a_nearly_full_context_lets_go(session, sandbox):
    sandbox.user_config('[brake]\nmode = "off"\n')
    start_loop(session).grow_to(192_000, window=200_000)
    answer = work_and_stop(session, context_window={"context_window_size": 200_000})
    assert not answer.blocked
    assert "too full" in answer.to_user

    session.grow_to(20_000, window=200_000)
    assert "fix it" in session.start("compact").to_model
    assert "round 1 of 50" in work_and_stop(session).reason


def test_a_compaction_leaves_a_handed_off_loop_to_the_next_session(session, sandbox):
    start_loop(session).prompt("handoff:")
    session.stop(NOTE)
    session.prompt("force: one more thing")
    session.start("compact")
    assert list_loops(sandbox)[0]["status"] == "handed off"


def test_the_count_survives_a_crash_and_a_handoff(session, sandbox):
    sandbox.user_config(WIDE)
    first = launch_session(session, "start", "--until", CHECK, "--max", "9", "fix it")
    assert "fix it" in first.start().to_model
    assert "round 1 of 9" in work_and_stop(first).reason
    first.env.clear()
    first.start("resume")
    assert "round 2 of 9" in work_and_stop(first).reason

    first.grow_to(560_000)
    braked = first.stop()
    assert "Context brake, hard step" in braked.reason
    assert "round" not in braked.reason
    assert not first.stop(NOTE).blocked
    second = launch_session(session, "resume")
    first.env = second.env
    assert not first.stop().blocked
    first.prompt("force: still here")
    assert "fix it" in second.start().to_model
    assert "round 3 of 9" in work_and_stop(second).reason


def test_a_launch_without_a_loop_clears_a_stale_one_and_a_dry_run_stores_none(session, sandbox):
    assert launch_session(session, "start", "fix it").env == {"BELAY_LOOP": ""}
    assert "BELAY_LOOP=" in sandbox.belay("start", "--dry-run", "--until", "true", "x").stdout
    assert list_loops(sandbox) == []


def test_a_plan_is_ticked_after_its_check_and_waits_for_approval(session, sandbox):
    sandbox.write("PLAN.md", PLAN)
    sandbox.user_config('[evidence]\ncheck = "test -e done"\n')
    planned = launch_session(session, "start", "--plan", "PLAN.md")
    assert "yourself: first" in planned.start().to_model
    assert work_and_stop(planned).blocked
    assert sandbox.read("PLAN.md") == PLAN

    sandbox.write("done", "")
    assert 'Next: "second"' in work_and_stop(planned, "LOOP_DONE").to_user
    planned.prompt("wait, what did you change?")
    assert not work_and_stop(planned).blocked
    assert sandbox.read("PLAN.md") == PLAN.replace("[ ] first", "[x] first")

    assert "yourself: second" in planned.prompt("continue").to_model
    assert "every item" in work_and_stop(planned, "LOOP_DONE").to_user
    assert "[ ]" not in sandbox.read("PLAN.md")


@pytest.mark.parametrize(
    ("words", "env", "error"),
    [
        ("--until true x", AGENT, "for the owner"),
        ("--plan PLAN.md", AGENT, "for the owner"),
        ("--plan PLAN.md", {}, "Add --until CMD"),
        ("--plan DONE.md --until true", {}, "every item of DONE.md is ticked"),
        ("--plan NONE.md --until true", {}, "there is no plan"),
        ("--until true", {}, "needs a task"),
        ("--max 3 x", {}, "--max needs"),
        ("--until true --max 0 x", {}, "from 1 up"),
    ],
)
def test_start_refuses(sandbox, words, env, error):
    sandbox.write("PLAN.md", PLAN)
    sandbox.write("DONE.md", "- [x] old\n")
    result = sandbox.belay("start", "--dry-run", *words.split(), env=env)
    assert result.returncode == 1
    assert error in result.stderr


def test_a_handoff_between_two_items_keeps_the_plan(session, sandbox):
    sandbox.write("PLAN.md", PLAN)
    first = launch_session(session, "start", "--plan", "PLAN.md", "--until", "true")
    first.start()
    work_and_stop(first, "LOOP_DONE")
    first.prompt("handoff:")
    first.stop(NOTE)
    assert "yourself: second" in launch_session(session, "resume").start().to_model


def test_the_loop_goes_on_after_a_clear(session, sandbox):
    work_and_stop(start_loop(session))
    session.prompt("handoff:")
    session.stop(NOTE)
    [note] = sandbox.home.glob(".local/share/belay/projects/*/notes/*.md")
    fresh = HookSession(sandbox, session.host)
    fresh.start("clear")
    fresh.prompt("continue")
    fresh.ran(f"cat {note}")
    assert "round 2 of 50" in fresh.stop().reason


def test_the_checks_output_reaches_the_model_without_secrets(session, sandbox):
    sandbox.write("log", "SERVICE_TOKEN=made0up0value0123456789\n")
    reason = start_loop(session, "--until", "cat log; false").stop().reason
    assert "SERVICE_TOKEN" in reason
    assert "made0up" not in reason


def test_a_question_ticks_nothing_though_the_check_passes(session, sandbox):
    sandbox.write("PLAN.md", PLAN)
    planned = launch_session(session, "start", "--plan", "PLAN.md", "--until", "true")
    planned.start()
    assert "question" in work_and_stop(planned, "Which database should I use?").to_user
    assert sandbox.read("PLAN.md") == PLAN


def test_a_yes_with_a_reservation_approves_nothing(session, sandbox):
    sandbox.write("PLAN.md", PLAN)
    planned = launch_session(session, "start", "--plan", "PLAN.md", "--until", "true")
    planned.start()
    work_and_stop(planned, "LOOP_DONE")
    planned.prompt("ok, but rename the helper")
    assert list_loops(sandbox)[0]["status"] == "awaits approval"
