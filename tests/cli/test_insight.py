"""replay, statusline, sessions, and the warning of two sessions in one file."""

import json

from rig import NOTE, OFF_TOPIC, PROFILES, HookSession


def replayed(session, *arguments):
    result = session.sandbox.belay("replay", "--json", *arguments, session.transcript)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def status_line(session, tokens=0):
    usage = {"input_tokens": tokens} if tokens else None
    payload = session.payload("", context_window={"current_usage": usage})
    return session.sandbox.belay("statusline", input=json.dumps(payload)).stdout.rstrip()


def test_replay_lists_what_each_guard_would_have_done_and_changes_nothing(session):
    sandbox = session.sandbox
    marker = sandbox.root / "ran"
    rule = f'[[rules.custom]]\nmatch = "Bash"\naction = "run"\nrun = ["touch", "{marker}"]\n'
    sandbox.user_config(PROFILES + rule + "[brake]\nhard = 100_000\n")
    session.record_turn(
        "Why does the login crash?", "This should work.", ("sed -i s/a/b/ a.c", 0, "")
    )
    session.record_turn("park: an idea", "Parked.", ("git push -f", 0, ""), ("git clean -f", 0, ""))
    session.record_turn(OFF_TOPIC, "No.", *[("make", 2, "error")] * 3)
    session.grow_to(110_000)
    session.record_turn("Go on", "Done.")
    before = sorted(sandbox.root.rglob("*"))

    made = replayed(session)
    assert [
        (row["guard"], row["decision"], row["conditional"]) for row in made["interventions"]
    ] == [
        ("topic", "noted", False),
        ("evidence", "blocked", False),
        ("rules", "blocked", False),
        ("rules", "blocked", True),
        ("topic", "noted", False),
        ("breaker", "noted", False),
        ("brake", "noted", False),
    ]
    assert made["totals"]["rules"] == 2
    blocked = session.transcript.read_text().splitlines()[made["interventions"][4]["line"] - 1]
    assert OFF_TOPIC in blocked
    assert sorted(sandbox.root.rglob("*")) == before


def test_replay_tries_another_config_and_a_profile(session):
    session.record_turn(OFF_TOPIC, "Done.")
    trial = session.sandbox.write("try.toml", PROFILES)
    assert replayed(session)["interventions"] == []
    assert (
        replayed(session, "--config", trial, "--profile", "fix")["interventions"][0]["decision"]
        == "blocked"
    )
    assert "no config file" in session.sandbox.belay("replay", "--config", "none.toml").stderr


def test_the_status_line(sandbox):
    sandbox.user_config("[brake]\ncompacts_at = 1_000_000\n")
    session = HookSession(sandbox, "claude", {"BELAY_PROFILE": "fix"})
    session.start()
    assert status_line(session) == "fix"
    session.prompt("park: an idea")
    session.prompt("loop: fix it")
    session.stop()
    assert (
        status_line(session, 300_000) == "fix · ▰▰▰▰▰▰▱▱ 300K, soft at 400K · loop 1/50 · inbox 1"
    )


def test_the_status_line_marks_failing_and_dead_hooks(sandbox):
    session = HookSession(sandbox, "claude")
    assert "⚠" in status_line(session, 1000)
    session.start()
    assert "⚠" not in status_line(session, 1000)
    sandbox.write(sandbox.home / f".local/state/belay/sessions/{session.id}.json", "{")
    session.ran()
    assert "⚠" in status_line(session, 1000)
    session.ran()
    assert "⚠" not in status_line(session, 1000)
    assert sandbox.belay("statusline", input="not json").returncode == 0


def test_sessions_lists_live_ones_and_open_handoffs_of_all_projects(session):
    sandbox = session.sandbox
    session.prompt("topic: fix")
    session.grow_to(42_000)
    ended = HookSession(sandbox, session.host, cwd=sandbox.bin)
    ended.prompt("handoff:")
    ended.stop(NOTE)
    ended.send("SessionEnd")

    listed = json.loads(sandbox.belay("sessions", "--json", cwd=sandbox.home).stdout)
    assert [(row["session"], row["profile"], row["context"]) for row in listed["sessions"]] == [
        (session.id, "fix", 42_000)
    ]
    assert [row["goal"] for row in listed["handoffs"]] == ["Stop the login crash."]


def test_an_edit_to_another_live_sessions_file_is_warned_of_once(session):
    other = HookSession(session.sandbox, "codex")
    for name in ("a.c", "b.c", "c.c"):
        other.edited(name)

    assert other.send("PreToolUse", **other.edit_call("a.c")).silent
    first = session.send("PreToolUse", **session.edit_call("a.c"))
    assert not first.blocked
    assert "another live session (codex) changed a.c" in first.to_user
    assert session.send("PreToolUse", **session.edit_call("a.c")).silent
    assert "b.c" in session.before("sed -i s/a/b/ b.c").to_model
    other.send("SessionEnd")
    assert session.send("PreToolUse", **session.edit_call("c.c")).silent
