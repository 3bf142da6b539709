"""The keep-going loop and unattended runs on the real hosts."""

import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from rig import NOTE, http_error, say, shell, wait_until, write_file

CHECK = "test -e done || { echo 'FAILED: 2 of 9'; exit 3; }"
DONE = "Finished.\nLOOP_DONE"
LOW_LADDER = "[brake]\ncheckpoint = 0\nsoft = 0\nhard = 60_000\nstop = 80_000\n"
PERMISSIONS = {
    "claude": ["--permission-mode", "acceptEdits"],
    "codex": ["-s", "workspace-write", "--dangerously-bypass-hook-trust"],
}


def unattended(host, *flags, check=CHECK):
    words = ["--host", host.name, "--unattended", "--until", check, *PERMISSIONS[host.name]]
    return host.sandbox.belay("start", *words, *flags, "--", "Mend the build")


def test_until_keeps_the_session_going(wired):
    wired.model.script(say("Good enough."), shell("touch done"), say("Mended."))
    result = unattended(wired)

    assert result.returncode == 0, result.stdout + result.stderr
    for part in ("Mend the build", "round 1 of 50", "FAILED: 2 of 9"):
        assert part in wired.model.requests[1].newest
    assert "Rounds: 1 of 50\nSessions: 1\nTokens: 3000\nDenied: none" in result.stdout


def test_the_marker_ends_a_loop_once_the_evidence_gate_agrees(wired, sandbox):
    sandbox.user_config('[evidence]\ncheck = "sh check.sh"\n')
    sandbox.write("check.sh", "true\n")
    wired.model.script(
        write_file("a.py", "x = 1\n"),
        say("Done.\nLOOP_DONE"),
        shell("sh check.sh"),
        say("Done.\nLOOP_DONE"),
    )
    wired.headless("loop: add a.py")

    assert len(wired.model.requests) == 4
    sent_back = wired.model.requests[2].newest
    assert "round 1 of 50" in sent_back
    assert "sh check.sh" in sent_back
    assert "reports the task done" in sandbox.belay("loop", "status").stdout


def test_cancel_during_a_turn(wired, sandbox):
    wired.model.script(shell("touch running; until test -e go; do sleep 0.1; done"), say("So far."))
    argv = ["belay", "start", "--host", wired.name, "--until", "false", "Mend the build"]
    with wired.interactive(argv) as terminal:
        wait_until((sandbox.repo / "running").exists)
        sandbox.belay("loop", "cancel", "wrong approach").check_returncode()
        sandbox.write("go", "")
        terminal.wait_for("So far.")
        terminal.wait_for("cancelled (wrong approach)")
        terminal.wait_idle()
    assert len(wired.model.requests) == 2


def test_a_rate_limit_ends_an_attended_loop(wired, sandbox):
    wired.model.script(http_error(429), say("Hello."))
    wired.headless("loop: mend the build")
    wired.headless("Are you back", resume=True)

    assert len(wired.model.requests) == 2
    assert "rate limit" in sandbox.belay("loop", "status").stdout


def test_a_plan_waits_for_approval(wired, sandbox):
    sandbox.write("PLAN.md", "- [ ] first\n- [ ] second\n")
    wired.model.script(shell("touch done"), say(DONE), shell("true"), say(DONE))
    argv = ["belay", "start", "--host", wired.name, "--plan", "PLAN.md", "--until", CHECK]
    with wired.interactive(argv) as terminal:
        terminal.wait_for('Next: "second"')
        terminal.wait_idle()
        assert sandbox.read("PLAN.md") == "- [x] first\n- [ ] second\n"
        assert len(wired.model.requests) == 2
        terminal.submit("continue")
        terminal.wait_for("every item of the plan")
    assert "yourself: second" in wired.model.requests[2].text


def test_an_unattended_plan_does_not_wait(wired, sandbox):
    sandbox.write("PLAN.md", "- [ ] first\n- [ ] second\n")
    wired.model.script(shell("touch done"), say(DONE), shell("true"), say(DONE))
    assert unattended(wired, "--plan", "PLAN.md").returncode == 0
    assert "yourself: second" in wired.model.requests[2].newest
    assert "[ ]" not in sandbox.read("PLAN.md")


def test_a_plan_that_is_not_done_fails_the_run(wired, sandbox):
    sandbox.write("PLAN.md", "- [ ] first\n- [ ] second\n")
    wired.model.script(*[say("I could not do this item.")] * 3)
    result = unattended(wired, "--plan", "PLAN.md", check="true")
    assert result.returncode == 1
    assert '"first" is blocked' in result.stdout
    assert "Open items:\n  first\n  second\n" in result.stdout
    assert "[x]" not in sandbox.read("PLAN.md")


def test_an_interrupt_prints_the_summary_when_the_profile_sets_mcp(codex, sandbox):
    sandbox.belay("init", "--host", "codex")
    sandbox.user_config("[profiles.fix]\nmcp = ['belay']\n")
    codex.model.script(shell("touch started; sleep 100"))
    flags = ["--host", "codex", "--profile", "fix", "--unattended", *PERMISSIONS["codex"]]
    argv = [sandbox.bin / "belay", "start", *flags, "--until", "false", "Fix it"]
    with subprocess.Popen(argv, env=sandbox.env, cwd=sandbox.repo, stdout=subprocess.PIPE) as run:
        wait_until((sandbox.repo / "started").exists)
        run.send_signal(signal.SIGINT)
        assert b"Ended: it was interrupted" in run.communicate(timeout=60)[0]
    assert "ended" in sandbox.belay("loop", "status").stdout


@pytest.mark.parametrize("flags", [[], ["--worktree"]])
def test_an_unattended_run_crosses_a_handoff(wired, sandbox, flags):
    full = {"claude": 560_000, "codex": 231_000}[wired.name]
    wired.model.script(
        say("Good enough."),
        shell("touch half test_a.py; sleep 0.4", context=full),
        say(NOTE),
        shell("mv half done", context=2000),
        say("Mended."),
    )
    result = unattended(wired, *flags)

    assert result.returncode == 0, result.stdout + result.stderr
    assert "Rounds: 2 of 50\nSessions: 2" in result.stdout
    assert "added test_a.py" in result.stdout
    assert (sandbox.repo / "done").exists() != bool(flags)
    fresh = wired.model.requests[3].text
    assert "left its handoff in" in fresh
    assert "Good enough." not in fresh


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_passing_error_is_waited_out_in_the_same_session(wired, status):
    wired.model.script(say("Good enough."), http_error(status), shell("touch done"), say("Mended."))
    result = unattended(wired)

    assert result.returncode == 0, result.stdout + result.stderr
    assert "Sessions: 1\nTokens: 3000" in result.stdout
    assert "Good enough." in wired.model.requests[-1].text


def test_an_authentication_error_ends_the_run(wired):
    wired.model.script(*[http_error(401)] * 5)
    result = unattended(wired)
    assert result.returncode == 1
    assert "could not authenticate" in result.stdout


def test_the_token_cap_ends_a_running_command(wired):
    wired.model.script(shell("sleep 587", context=30_000), say("Too late.", delay=600))
    result = unattended(wired, "--max-tokens", "20k")

    assert result.returncode == 1
    assert "token cap" in result.stdout


@pytest.mark.parametrize("running", ["command", "check"])
def test_cancel_leaves_nothing_behind(wired, sandbox, running):
    hold = "test -e armed && exec flock held sleep 100"
    wired.model.script(
        shell("touch armed"), shell(hold) if running == "command" else say("So far.")
    )
    with ThreadPoolExecutor() as pool:
        run = pool.submit(unattended, wired, check=hold)
        wait_until((sandbox.repo / "held").exists)
        sandbox.belay("loop", "cancel")
    assert "it was cancelled" in run.result().stdout
    wait_until(lambda: sandbox.run("flock", "-n", "held", "true").returncode == 0, timeout=10)


def test_the_hosts_denials_are_reported(wired, sandbox):
    outside = sandbox.home / "outside.txt"
    wired.model.script(write_file(outside, "x\n"), shell("touch done"), say("Mended."))
    assert re.search(r"Denied:\n  (Claude Code|Codex): ", unattended(wired).stdout)
    assert not outside.exists()


def test_a_call_that_belay_denies_is_listed_once(wired):
    wired.model.script(shell("belay pause"), shell("touch done"), say("Mended."))
    summary = unattended(wired).stdout
    assert re.search(r"Denied:\n  belay \(rules\): .*\n\S", summary), summary


def test_a_bad_request_is_not_retried(wired):
    wired.model.script(*[http_error(400)] * 30)
    assert "exited with 1" in unattended(wired, "--max-time", "1m").stdout


def test_codex_must_really_trust_the_hooks(codex, sandbox):
    sandbox.belay("init", "--host", "codex")
    codex.model.script(say(DONE))
    run = ["start", "--host", "codex", "--unattended", "--until", "true", "-s", "read-only", "x"]
    assert "review" in sandbox.belay(*run).stderr
    with codex.interactive() as terminal:
        terminal.quit()
    assert sandbox.belay(*run).returncode == 0

    hooks = codex.config_dir / "hooks.json"
    hooks.write_text(hooks.read_text().replace('"timeout": 30', '"timeout": 31'))
    assert "because it has changed" in sandbox.belay(*run).stderr
    assert len(codex.model.requests) == 1


@pytest.mark.parametrize("prompt", ["loop: add a.py", "Add a.py"], ids=["loop", "evidence"])
def test_the_brake_speaks_alone_at_a_stop(wired, sandbox, prompt):
    sandbox.user_config(LOW_LADDER)
    wired.model.script(
        write_file("a.py", "x = 1\n"),
        shell("sleep 0.4", context=61_000),
        say("This should work now. All tests pass."),
        say(NOTE),
    )
    wired.headless(prompt)

    assert len(wired.model.requests) == 4
    sent_back = wired.model.requests[3].newest
    assert "no handoff note was written" in sent_back
    assert "round" not in sent_back.replace("background", "")
    assert "should work" not in sent_back
