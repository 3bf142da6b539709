import os
import re
import shlex

import pytest

from rig import NOTE, HookSession

WIDE = '[brake]\ncompacts_at = 1_000_000\nnotes = "docs/handoffs"\n'
PATH = "docs/handoffs/login.md"


def step_of(answer):
    found = re.search(r"Context brake, (\w+) step", answer.to_model)
    return found and found[1]


def steps_at(session, sizes, **window):
    fired = []
    for size in sizes:
        session.grow_to(size, **window)
        if step := step_of(session.ran()):
            fired.append((size, step))
    return fired


@pytest.fixture
def wide(session):
    session.sandbox.user_config(WIDE)
    return session


@pytest.fixture
def handing_off(wide):
    wide.grow_to(560_000)
    assert step_of(wide.prompt("Go on")) == "hard"
    return wide


def test_each_step_fires_once(wide):
    assert steps_at(wide, range(200_000, 750_000, 50_000)) == [
        (250_000, "checkpoint"),
        (400_000, "soft"),
        (550_000, "hard"),
        (650_000, "stop"),
    ]


def test_a_jump_fires_only_the_highest(wide):
    assert steps_at(wide, [100_000, 560_000, 561_000]) == [(560_000, "hard")]


@pytest.mark.parametrize("size", [260_000, 410_000, 560_000, 660_000])
def test_the_user_gets_one_line_and_the_model_the_rule_against_duplicates(wide, size):
    wide.grow_to(size)
    answer = wide.prompt("Go on")

    assert f"{size // 1000}K" in answer.to_user
    assert "\n" not in answer.to_user
    assert f'Open your next reply with this line: "{answer.to_user}"' in answer.to_model
    assert "update in place" in answer.to_model


def test_compaction_re_arms_the_steps(wide):
    steps_at(wide, [300_000])
    wide.start("compact")
    assert steps_at(wide, [260_000]) == [(260_000, "checkpoint")]
    assert steps_at(wide, [30_000, 255_000]) == [(255_000, "checkpoint")]


def test_a_subagents_tool_call_fires_nothing(wide):
    wide.grow_to(300_000)
    assert wide.ran(agent_id="a1").silent
    assert step_of(wide.ran(status=1)) == "checkpoint"


def test_the_size_is_found_behind_long_and_broken_rows(wide):
    wide.grow_to(300_000)
    wide.append({"type": "attachment", "text": '"input_tokens" token_count \ud83d' * 300_000})
    with wide.transcript.open("a") as file:
        file.write('{"type":"assistant","message":{"usage":{"input_tokens":5')
    assert step_of(wide.prompt("Go on")) == "checkpoint"


def test_codex_gets_checkpoints_scaled_to_its_window(sandbox):
    sizes = range(100_000, 450_000, 10_000)
    assert steps_at(HookSession(sandbox, "codex"), sizes[:15]) == [
        (size, "checkpoint") for size in (120_000, 200_000, 230_000)
    ]
    assert steps_at(HookSession(sandbox, "codex"), sizes, window=475_000) == [
        (size, "checkpoint") for size in (230_000, 370_000, 430_000)
    ]
    sandbox.write(sandbox.home / ".codex/config.toml", "model_auto_compact_token_limit = 100_000")
    assert steps_at(HookSession(sandbox, "codex"), [40_000, 50_000]) == [(50_000, "checkpoint")]


def test_claude_gets_the_ladder_only_if_it_will_not_compact_first(sandbox):
    sizes = range(150_000, 370_000, 10_000)
    assert steps_at(HookSession(sandbox, "claude"), sizes) == [
        (size, "checkpoint") for size in (180_000, 300_000, 350_000)
    ]
    raised = HookSession(sandbox, "claude", {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "800000"})
    assert steps_at(raised, sizes) == [(250_000, "checkpoint")]
    raised = HookSession(sandbox, "claude", raised.env)
    raised.grow_to(90_000)
    assert step_of(raised.ran(context_window={"context_window_size": 200_000})) == "checkpoint"
    sandbox.write(".claude/settings.local.json", '{"autoCompactWindow": 800000}')
    assert steps_at(HookSession(sandbox, "claude"), sizes) == [(250_000, "checkpoint")]


def test_a_context_far_past_the_expected_compaction_gets_the_ladder(sandbox):
    assert steps_at(HookSession(sandbox, "claude"), [560_000]) == [(560_000, "hard")]


def test_one_step_can_be_set_alone(session):
    session.sandbox.user_config("[brake]\nhard = 50_000\n")
    assert steps_at(session, [40_000, 60_000]) == [(60_000, "hard")]


def test_the_commit_is_asked_for_only_when_set(wide):
    assert "Commit" not in wide.prompt("handoff:").to_model
    wide.sandbox.user_config(WIDE + "commit = true\n")
    assert "Commit the note alone" in wide.prompt("handoff:").to_model


def test_warn_mode_only_tells_the_user(session):
    session.sandbox.user_config(WIDE + 'mode = "warn"\n')
    session.grow_to(700_000)
    answer = session.prompt("Go on")
    assert "700K" in answer.to_user
    assert not answer.to_model
    assert session.stop().silent


@pytest.mark.parametrize("through_shell", [False, True])
def test_a_written_note_gets_its_resume_command(handing_off, through_shell):
    (handing_off.sandbox.write if through_shell else handing_off.edited)(PATH, NOTE)
    answer = handing_off.stop()
    assert not answer.blocked
    assert answer.to_user.endswith(f"belay resume {PATH}")
    assert handing_off.stop().silent


def test_the_model_is_sent_back_at_most_twice(handing_off):
    assert "no handoff note" in handing_off.stop("I wrote the note.").reason
    handing_off.edited(PATH, NOTE.replace("## Open decisions", "").replace("## Files", ""))
    assert f"{PATH} lacks: Open decisions, Files" in handing_off.stop().reason
    answer = handing_off.stop()
    assert not answer.blocked
    assert "handoff:" in answer.to_user


def test_an_old_note_or_an_empty_skeleton_does_not_count(wide):
    os.utime(wide.sandbox.write("docs/handoffs/old.md", NOTE), (0, 1))
    wide.prompt("handoff:")
    assert wide.stop().blocked
    wide.edited(PATH, "\n".join(line for line in NOTE.splitlines() if line.startswith("#")))
    assert "lacks: Goal, Next step" in wide.stop().reason


def test_another_sessions_note_does_not_count(handing_off):
    other = HookSession(handing_off.sandbox, handing_off.host)
    other.prompt("handoff:")
    other.edited(PATH, NOTE)
    other.stop()
    assert handing_off.stop().blocked


def test_without_a_notes_folder_the_reply_is_saved_outside_the_tree(session):
    assert "as your reply" in session.prompt("handoff: keep it short").to_model
    answer = session.stop(NOTE + "export API_TOKEN=hunter2\n")

    saved = shlex.split(answer.to_user)[-1]
    assert session.sandbox.read(saved) == NOTE + "export API_TOKEN=[redacted]\n"
    assert session.sandbox.git("status", "--porcelain") == ""


def test_a_session_that_cannot_write_gives_the_note_as_its_reply(wide):
    wide.append({"type": "turn_context", "payload": {"sandbox_policy": {"type": "read-only"}}})
    assert "as your reply" in wide.prompt("handoff:", permission_mode="plan").to_model


def test_interrupting_withdraws_a_requested_handoff(wide):
    wide.prompt("handoff:")
    wide.send("Interrupt")
    assert wide.stop().silent


def test_past_the_stop_step_prompts_are_blocked_once_the_note_exists(wide):
    wide.grow_to(660_000)
    assert step_of(wide.prompt("Go on")) == "stop"
    wide.edited(PATH, NOTE)
    wide.stop()

    assert f"belay resume {PATH}" in wide.prompt("One more thing").reason
    assert wide.prompt("force: and another").silent
    assert wide.prompt("<task-notification>done</task-notification>").silent
    assert not wide.prompt("handoff:").blocked


def test_a_note_that_the_work_has_moved_past_is_renewed_at_the_stop_step(handing_off):
    handing_off.edited(PATH, NOTE)
    handing_off.stop()
    handing_off.edited("login.py")
    handing_off.grow_to(660_000)
    assert step_of(handing_off.prompt("Go on")) == "stop"


def test_clear_offers_the_note_once(handing_off):
    handing_off.edited(PATH, NOTE)
    handing_off.stop()
    sandbox, host = handing_off.sandbox, handing_off.host

    assert not HookSession(sandbox, host).start().to_user
    fresh = HookSession(sandbox, host)
    offer = fresh.start("clear")
    assert PATH in offer.to_user
    assert PATH in offer.to_model
    assert not HookSession(sandbox, host).start("clear").to_user
    assert sandbox.belay("resume", "--dry-run").returncode == 0
    fresh.ran(f"cat {PATH}")
    assert sandbox.belay("resume", "--dry-run").returncode == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## ", "## ✅ "),
        ("## Goal", "## Goal/目标"),
        ("Stop the login crash.", "**Done when** the login works."),
        ("Guard the null session.", "- Files: guard the null session in each."),
    ],
)
def test_a_note_as_models_write_it_is_not_sent_back(session, old, new):
    session.prompt("handoff:")

    assert "the handoff is written" in session.stop(NOTE.replace(old, new)).to_user
