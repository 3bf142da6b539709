"""What an unattended run refuses, counts and reports, with a script in the host's place."""

import json
import signal
import subprocess
import sys

import pytest

from rig import wait_until

RUN = ["start", "--host", "claude", "--unattended", "--until", "test -e done"]
CODEX_RUN = [word.replace("claude", "codex") for word in RUN]
MODE = ["--permission-mode", "acceptEdits"]
STAND_IN = f"""#!{sys.executable}
import json, os, pathlib, subprocess, sys, time, uuid

session = str(uuid.uuid4())
folder = pathlib.Path.home() / ".claude/projects/p"

def record(reply, output, file=session + ".jsonl"):
    (folder / file).parent.mkdir(parents=True, exist_ok=True)
    usage = dict(input_tokens=1000, output_tokens=output)
    with (folder / file).open("a") as rows:
        print(json.dumps(dict(type="assistant", message=dict(id=reply, usage=usage))), file=rows)

def hook(event, **fields):
    payload = dict(session_id=session, cwd=os.getcwd(), hook_event_name=event, **fields)
    payload["transcript_path"] = str(folder / (session + ".jsonl"))
    argv = ["belay", "hook", "--host", "claude"]
    subprocess.run(argv, input=json.dumps(payload).encode(), stdout=subprocess.DEVNULL)

print(json.dumps(dict(type="system", subtype="init", session_id=session)), flush=True)
"""


@pytest.fixture
def acting(sandbox):
    def install(body):
        sandbox.write(sandbox.bin / "claude", STAND_IN + body).chmod(0o755)

    install("open('started', 'w')")
    sandbox.belay("init", "--host", "claude").check_returncode()
    return install


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["start", "--unattended", *MODE], "needs --until"),
        (RUN, "needs a permission mode"),
        ([*RUN, *MODE, "--bare"], "switches the hooks off"),
        ([*RUN, *MODE, "--setting-sources", "project"], "leaves out `user`"),
        (CODEX_RUN, "needs a permission mode"),
        ([*CODEX_RUN, "-s", "read-only", "--disable", "hooks"], "keeps belay's hooks from"),
        ([*RUN, *MODE, "--continue"], "does not go with --unattended"),
        ([*RUN, *MODE, "--max-tokens", "lots"], "500k"),
        ([*RUN, *MODE, "--max-time", "30"], "30m"),
        (["start", "--max-time", "30m"], "needs --unattended"),
    ],
)
def test_it_refuses_these_flags(sandbox, acting, words, error):
    sandbox.link("codex", sandbox.bin / "claude")
    assert error in sandbox.belay(*words, "mend it").stderr
    assert not (sandbox.repo / "started").exists()


@pytest.mark.parametrize(
    ("mute", "error"),
    [
        (lambda sandbox: sandbox.belay("uninstall"), "not wired"),
        (lambda sandbox: sandbox.belay("pause"), "paused"),
        (lambda sandbox: sandbox.user_config("enabled = false"), "belay is off"),
        (lambda sandbox: sandbox.user_config('[loop]\nmode = "warn"'), "[loop] mode"),
        (lambda sandbox: sandbox.env.update(BELAY_OFF="1"), "BELAY_OFF"),
    ],
)
def test_it_refuses_unless_the_hooks_are_live(sandbox, acting, mute, error):
    mute(sandbox)
    assert error in sandbox.belay(*RUN, *MODE, "mend it").stderr
    assert not (sandbox.repo / "started").exists()


@pytest.mark.parametrize("body", ["", "record('a', 5); time.sleep(600)"])
def test_it_stops_if_the_hooks_did_not_run(sandbox, acting, body):
    acting(body)
    sandbox.write("done", "")
    result = sandbox.belay(*RUN, *MODE, "mend it")
    assert result.returncode == 1
    assert "hooks did not run" in result.stdout


def test_each_reply_counts_once_and_subagents_count(sandbox, acting):
    acting("""
hook("SessionStart", source="startup")
for output in (5, 5, 200):
    record("a", output)
for reply in ("a", "b"):
    record(reply, 7, session + "/subagents/workflows/w/agent-a.jsonl")
""")
    assert "Tokens: 2207\n" in sandbox.belay(*RUN, *MODE, "mend it").stdout


def test_the_summary_names_changed_tests_and_belays_denials(sandbox, acting):
    for name in ("edited", "gone", "dirty"):
        sandbox.write(f"tests/{name}.py", "old\n")
    sandbox.git("add", ".")
    sandbox.git("commit", "-m", "Add tests")
    sandbox.write("tests/dirty.py", "from before the run\n")
    acting("""
hook("SessionStart", source="startup")
call = dict(tool_name="Bash", tool_input=dict(command="make"))
for n in range(5):
    hook("PostToolUseFailure", **call, tool_use_id=str(n), error="Exit code 2\\nno rule")
hook("PreToolUse", **call)
os.system("echo new > tests/edited.py; git commit -qm Weaken tests/edited.py; rm tests/gone.py")
os.system("touch a.test.js main.js done")
hook("Stop", last_assistant_message="Finished.")
""")
    result = sandbox.belay(*RUN, *MODE, "mend it")
    assert result.returncode == 0
    assert "Denied:\n  belay (breaker): " in result.stdout
    assert result.stdout.endswith(
        "changed:\n  changed tests/edited.py\n  deleted tests/gone.py\n  added a.test.js\n"
    )


def test_a_handoff_costs_a_round_and_without_a_note_the_task_starts_afresh(sandbox, acting):
    sandbox.user_config('[brake]\nmode = "off"\n')
    acting("""
print(sys.argv[-1], file=open("prompts", "a"))
hook("SessionStart", source="startup")
record(session, 199_000)
hook("Stop", last_assistant_message="Full.", context_window=dict(context_window_size=200_000))
""")
    assert "limit of 2 rounds" in sandbox.belay(*RUN, *MODE, "--max", "2", "mend it").stdout
    assert sandbox.read("prompts") == "mend it\n" * 3


def test_the_time_cap_bounds_the_wait_for_a_rate_limit(sandbox, acting):
    acting("""
hook("SessionStart", source="startup")
print(json.dumps(dict(type="result", subtype="success", is_error=True, api_error_status=429)))
""")
    assert "time cap" in sandbox.belay(*RUN, *MODE, "--max-time", "1s", "mend it").stdout


def test_an_interrupt_ends_the_hosts_whole_group(sandbox, acting):
    acting("""
hook("SessionStart", source="startup")
os.system("trap '' INT TERM; sleep 600 & touch started; wait")
""")
    argv = [sandbox.bin / "belay", *RUN, *MODE, "mend it"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(argv, env=sandbox.env, cwd=sandbox.repo, text=True, **pipes) as run:
        wait_until((sandbox.repo / "started").exists)
        run.send_signal(signal.SIGINT)
        # A survivor would hold standard error open.
        summary, _ = run.communicate(timeout=60)
    assert "it was interrupted" in summary
    assert json.loads(sandbox.belay("loop", "status", "--json").stdout)[0]["status"] == "ended"


def test_a_hang_up_does_not_end_a_run_under_nohup(sandbox, acting):
    acting("""
hook("SessionStart", source="startup")
open("started", "w")
while not os.path.exists("done"):
    time.sleep(0.05)
time.sleep(0.5)
hook("Stop", last_assistant_message="Finished.")
""")
    argv = ["nohup", sandbox.bin / "belay", *RUN, *MODE, "fix it"]
    with subprocess.Popen(argv, env=sandbox.env, cwd=sandbox.repo, stdout=subprocess.PIPE) as run:
        wait_until((sandbox.repo / "started").exists)
        run.send_signal(signal.SIGHUP)
        sandbox.write("done", "")
        assert b"`test -e done` passed" in run.communicate(timeout=60)[0]


def test_the_host_does_not_outlive_a_killed_belay(sandbox, acting):
    acting("open('started', 'w'); time.sleep(100)")
    argv = [sandbox.bin / "belay", *RUN, *MODE, "mend it"]
    with subprocess.Popen(argv, env=sandbox.env, cwd=sandbox.repo, stderr=subprocess.PIPE) as run:
        wait_until((sandbox.repo / "started").exists)
        run.kill()
        assert b"KeyboardInterrupt" in run.communicate(timeout=60)[1]


def test_a_plan_that_keeps_growing_meets_the_round_limit(sandbox, acting):
    sandbox.write("PLAN.md", "- [ ] first\n")
    acting("""
hook("SessionStart", source="startup")
for n in range(5):
    os.system(f"touch done; echo '- [ ] step {n}' >> PLAN.md")
    hook("Stop", last_assistant_message="LOOP_DONE")
""")
    assert "limit of 2 rounds" in sandbox.belay(*RUN, *MODE, "--plan=PLAN.md", "--max=2").stdout


def test_the_summary_repeats_no_secret(sandbox, acting):
    acting("""
hook("SessionStart", source="startup")
leak = "API_TOKEN=hunter2hunter2"
denial = dict(tool_name="Bash", tool_use_id="t", tool_input=dict(command=leak + " make"))
hook("Stop", last_assistant_message=leak)
print(json.dumps(dict(type="result", result=leak, is_error=True, permission_denials=[denial])))
sys.exit(1)
""")
    shown = sandbox.belay(*RUN, *MODE, "--max", "1", "mend it").stdout
    assert "API_TOKEN=[redacted] make" in shown
    assert "hunter2" not in shown
