"""Our fault never stops the user's work, and never hides."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rig import OFF_TOPIC, PROFILES, HookSession

PAYLOADS = sorted((Path(__file__).parents[1] / "fixtures").glob("*/payloads/*.json"))


def state_folder(sandbox):
    return sandbox.home / ".local/state/belay"


def journal(sandbox):
    return json.loads(sandbox.belay("why", "--json", "--limit", "1000").stdout)


def counter(sandbox, host, event, guard=""):
    hosts = json.loads(sandbox.belay("status", "--json").stdout)["hosts"]
    [counters] = [entry["counters"] for entry in hosts if entry["host"] == host]
    [found] = [row for row in counters if (row["event"], row["guard"]) == (event, guard)]
    return found


@pytest.fixture
def guarded(session):
    session.sandbox.user_config(PROFILES)
    session.env["BELAY_PROFILE"] = "fix"
    return session


def test_every_captured_payload_passes_in_silence(sandbox):
    # The payloads have nothing to do with each other, so no session hears of another.
    sandbox.user_config('recap.mode = "off"\noverlap.mode = "off"')
    for path in PAYLOADS:
        payload = json.loads(path.read_text()) | {"session_id": path.stem, "cwd": str(sandbox.repo)}
        assert sandbox.hook(path.parts[-3], payload) is None, path.name
    assert len(PAYLOADS) > 80
    assert journal(sandbox) == []


@pytest.mark.parametrize(
    "text",
    ["", "not json", "[]", "{}", '{"hook_event_name": "Stop", "cwd": "/', "\0\0", '{"a":1}}'],
)
def test_malformed_input_is_shown_and_journalled_once(session, text):
    sandbox = session.sandbox
    first, second = (sandbox.belay("hook", "--host", session.host, input=text) for _ in range(2))

    assert (first.returncode, second.returncode, second.stdout) == (0, 0, "")
    assert list(json.loads(first.stdout)) == ["systemMessage"]
    assert [entry["decision"] for entry in journal(sandbox)] == ["error"]
    assert counter(sandbox, session.host, "unreadable")["failures"] == 2


def test_fields_of_the_wrong_type_are_no_crash(guarded):
    for value in (None, 7, [], {}, True):
        fields = dict.fromkeys(("prompt", "tool_input", "tool_name", "cwd", "agent_id"), value)
        for event in ("UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"):
            assert not guarded.send(event, **fields).blocked


def test_an_unknown_event_is_shown_once(session):
    assert "PreToolCall" in session.send("PreToolCall").to_user
    assert session.send("PreToolCall").silent


@pytest.mark.parametrize("arguments", [["--hots", "claude"], ["--host"], ["--host", "vim"], ["x"]])
def test_a_bad_argument_neither_blocks_nor_fails(guarded, arguments):
    payload = json.dumps(guarded.payload("UserPromptSubmit", prompt=OFF_TOPIC))
    result = guarded.sandbox.belay("hook", *arguments, input=payload, env=guarded.env)

    assert result.returncode == 0
    assert "decision" not in json.loads(result.stdout)
    assert "belay init" in result.stdout


def test_a_missing_transcript_is_normal_at_first_and_then_shown_once(session):
    session.transcript.unlink()
    assert session.prompt("Hello").silent
    session.stop()
    assert "is missing" in session.prompt("Hello again").to_user
    assert session.prompt("And again").silent


def test_corrupt_state_blocks_nothing_and_heals(guarded):
    guarded.start()
    [state] = (state_folder(guarded.sandbox) / "sessions").iterdir()
    state.write_text(state.read_text()[:30])

    answer = guarded.prompt(OFF_TOPIC)
    assert not answer.blocked
    assert "damaged" in answer.to_user
    assert guarded.prompt(OFF_TOPIC + " now").blocked


def test_an_unwritable_state_folder_blocks_nothing_and_is_shown_once(guarded):
    guarded.sandbox.write(state_folder(guarded.sandbox), "a file where the folder should be")

    first, second = guarded.prompt(OFF_TOPIC), guarded.prompt(OFF_TOPIC)
    assert not first.blocked
    assert first.to_user.count("belay:") == 1
    assert second.silent


def test_a_full_disk_blocks_nothing_and_keeps_the_inbox_whole(guarded):
    sandbox = guarded.sandbox
    sandbox.user_config(PROFILES + '[topic]\ninbox = "INBOX.md"\n')
    inbox = sandbox.write("INBOX.md", "- [ ] " + "x" * 500 + "\n")

    def prompt_on_full_disk(text, blocks):
        payload = json.dumps(guarded.payload("UserPromptSubmit", prompt=text))
        script = f"ulimit -f {blocks}; exec belay hook --host {guarded.host}"
        result = sandbox.run("sh", "-c", script, input=payload, env=guarded.env)
        assert result.returncode == 0
        return json.loads(result.stdout)

    assert "decision" not in prompt_on_full_disk(OFF_TOPIC, 0)
    assert "was not parked" in prompt_on_full_disk("park: cache the tokens", 1)["systemMessage"]
    assert inbox.read_text() == "- [ ] " + "x" * 500 + "\n"


def test_a_config_error_names_file_line_and_nearest_key(guarded):
    path = guarded.sandbox.user_config("[brake]\n\ncheckpiont = 5\n" + PROFILES)

    answer = guarded.prompt(OFF_TOPIC)
    assert not answer.blocked
    assert f"{path}:3: unknown key `brake.checkpiont`. Did you mean `checkpoint`?" in answer.to_user
    assert guarded.prompt("Hello").silent


def test_an_error_waits_for_an_event_that_can_show_it(session):
    session.sandbox.user_config("enabled = maybe")
    assert session.send("PreCompact").silent
    assert "config.toml:1" in session.prompt("Hello").to_user


def test_half_a_surrogate_pair_is_replaced(guarded):
    assert "�" in guarded.prompt(OFF_TOPIC + " \ud83d").reason


def test_output_stays_under_the_cap_and_is_cut_between_characters(guarded):
    guarded.sandbox.user_config(PROFILES + f'hint = "{"😀" * 20_000}"\n')
    context = guarded.prompt("topic: plan").to_model

    assert 2000 < len(context) < 10_000
    assert context.endswith("😀…")


def test_an_oversized_tool_call_is_denied_and_an_oversized_result_passes(session):
    huge = "x" * (64 * 1024 * 1024)
    assert "64 MiB" in session.before(huge).reason
    assert not session.send("PostToolUse", tool_response=huge).blocked


def test_a_tool_call_nested_past_the_limit_is_denied(session):
    nested = json.loads("[" * 600 + "]" * 600)
    assert "512" in session.send("PreToolUse", tool_name="mcp__a__b", tool_input=nested).reason


def test_state_and_counters_are_exact_under_parallel_calls(session):
    with ThreadPoolExecutor(50) as pool:
        answers = list(
            pool.map(lambda n: session.edited(f"{n}.txt", agent_id=f"a{n % 3}"), range(50))
        )

    assert all(answer.silent for answer in answers)
    [state] = (state_folder(session.sandbox) / "sessions").iterdir()
    assert json.loads(state.read_text())["data"]["facts"]["edits"] == 50
    assert counter(session.sandbox, session.host, "PostToolUse")["runs"] == 50


def test_status_tells_a_dead_hook_from_an_idle_one(guarded):
    guarded.prompt("Why does the login crash?")
    guarded.prompt(OFF_TOPIC)

    topic = counter(guarded.sandbox, guarded.host, "UserPromptSubmit", "topic")
    assert (topic["runs"], topic["interventions"], topic["failures"]) == (2, 1, 0)
    assert "docs" in topic["last_message"]
    assert counter(guarded.sandbox, guarded.host, "Stop")["runs"] == 0
    assert "never" in guarded.sandbox.belay("status").stdout


def test_why_shows_this_project_only_and_no_secrets(guarded):
    guarded.prompt(OFF_TOPIC)
    guarded.prompt("topic: API_TOKEN=hunter2hunter2")

    shown = guarded.sandbox.belay("why").stdout
    assert "readme, changelog" in shown
    assert "force:" in shown
    assert "readme" not in guarded.sandbox.belay("why", cwd=guarded.sandbox.home).stdout
    for path in state_folder(guarded.sandbox).rglob("*"):
        assert path.stat().st_mode & 0o077 == 0
        assert path.is_dir() or "hunter2" not in path.read_text()
    assert guarded.sandbox.git("status", "--porcelain") == ""


def test_the_journal_is_bounded(guarded):
    guarded.prompt(OFF_TOPIC)
    path = state_folder(guarded.sandbox) / "journal.jsonl"
    path.write_text(path.read_text() * 10_000)
    guarded.prompt("topic: docs")

    assert path.stat().st_size < 1_100_000
    assert "purpose is now" in journal(guarded.sandbox)[0]["reason"]


def test_a_journal_line_that_was_cut_off_takes_no_other_with_it(guarded):
    guarded.prompt(OFF_TOPIC)
    os.truncate(state_folder(guarded.sandbox) / "journal.jsonl", 30)
    guarded.prompt("topic: docs")
    assert "purpose is now" in journal(guarded.sandbox)[0]["reason"]


def test_old_sessions_are_pruned(session):
    session.prompt("Hello")
    [old] = (state_folder(session.sandbox) / "sessions").iterdir()
    long_ago = time.time() - 40 * 86400
    os.utime(old, (long_ago, long_ago))
    HookSession(session.sandbox, session.host).start()

    assert not old.exists()


def test_a_session_id_is_never_a_path(session):
    session.id = "../../../escaped"
    session.prompt("Hello")
    assert not list(session.sandbox.root.rglob("escaped*"))


def test_belay_off_and_enabled_false_mute_the_hooks(guarded):
    guarded.env["BELAY_OFF"] = "1"
    assert guarded.prompt(OFF_TOPIC).silent
    del guarded.env["BELAY_OFF"]
    guarded.sandbox.user_config("enabled = false\n" + PROFILES)
    assert guarded.prompt(OFF_TOPIC).silent


@pytest.mark.parametrize("event", ["beforeShellExecution", "preToolUse", "PreToolUse", "stop"])
def test_cursors_payloads_are_ignored(sandbox, event):
    call = {"tool_name": "Bash", "tool_input": {"command": "git push --force"}}
    assert (
        sandbox.hook("claude", {"hook_event_name": event, "cursor_version": "3.1", **call}) is None
    )
    assert not (sandbox.home / ".local/state/belay").exists()
