"""The context brake and the handoff on the real hosts."""

import re

import pytest

from rig import NOTE, raw, say, shell, write_file

LOW_LADDER = """\
[brake]
checkpoint = 20_000
soft = 40_000
hard = 60_000
stop = 80_000
notes = "docs/handoffs"
"""
PATH = "docs/handoffs/login.md"


def steps_heard(host):
    heard = "\n".join(request.newest for request in host.model.requests)
    return re.findall(r"context at (\d+)K", heard)


def work_at(*sizes):
    """The pause lets Claude Code write the reply's size before the hook looks for it."""
    return [shell("sleep 0.4", context=size * 1000) for size in sizes]


def test_an_unattended_run_is_braked_into_a_note(wired, sandbox):
    sandbox.user_config(LOW_LADDER)
    wired.model.script(
        *work_at(21, 22, 41, 61), say("I am done."), write_file(PATH, NOTE), say("Handed off.")
    )
    wired.headless("Fix the login crash")

    assert steps_heard(wired) == ["21", "41", "61"]
    assert "no handoff note was written" in wired.model.requests[5].newest
    assert len(wired.model.requests) == 7
    assert PATH in sandbox.belay("resume", "--dry-run").stdout


def test_past_the_stop_step_the_session_continues_after_clear(wired, sandbox):
    sandbox.user_config(LOW_LADDER)
    wired.model.script(
        say("A long answer.", context=85_000),
        write_file(PATH, NOTE),
        say("Handed off."),
        say("Taking it up.", context=2000),
    )
    with wired.interactive() as terminal:
        for prompt, shown in [
            ("Fix the login crash", "A long answer."),
            ("And the logout", f"belay resume {PATH}"),
            ("One more thing", "Fresh session:"),
        ]:
            terminal.submit(prompt)
            terminal.wait_for(shown)
            terminal.wait_idle()
        assert terminal.shows("context at 85K")
        terminal.clear_input()
        terminal.submit("/clear")
        terminal.wait_started()
        terminal.submit("continue")
        terminal.wait_for("Taking it up.")
        assert terminal.shows(f"take up the handoff {PATH}"), terminal.screen()

    assert "only hand off" in wired.model.requests[1].newest
    assert PATH in wired.model.requests[-1].text
    # The old conversation is gone; only its recap may quote the reply.
    fresh = wired.model.requests[-1].text.replace("Last reply: A long answer.", "")
    assert "A long answer." not in fresh


def test_a_read_only_session_hands_off_in_its_reply(wired, sandbox):
    sandbox.user_config(LOW_LADDER)
    wired.model.script(say(NOTE))
    flags = ["--permission-mode", "plan"] if wired.name == "claude" else ["-s", "read-only"]
    wired.headless("handoff:", *flags)

    assert "Give the note as your reply" in wired.model.requests[0].text
    [saved] = sandbox.home.glob(".local/share/belay/projects/*/notes/*.md")
    assert saved.read_text() == NOTE


def test_checkpoints_come_before_the_hosts_own_compaction_and_again_after_it(wired):
    sizes = {"claude": (181, 301, 346), "codex": (121, 201, 231)}[wired.name]
    compacted = {"claude": 369, "codex": 246}[wired.name]
    wired.model.script(*work_at(*sizes, compacted, 10, sizes[0]), say("Done."))
    wired.headless("Work for a long time")

    assert steps_heard(wired) == [str(size) for size in (*sizes, sizes[0])]
    assert re.search('compact_boundary|"compacted"', wired.transcripts()[0].read_text())


def test_belay_start_lets_claude_reach_the_whole_ladder(claude, sandbox):
    sandbox.belay("init")
    claude.model.script(*work_at(251, 401, 551, 651), say(NOTE))
    sandbox.belay("start", "-p", "fix the login crash")

    assert steps_heard(claude) == ["251", "401", "551", "651"]
    assert "compact_boundary" not in claude.transcripts()[0].read_text()


@pytest.mark.parametrize("place", ["tree", "worktree", "outside"])
def test_a_recorded_handoff_is_resumed_where_it_was_written(wired, sandbox, place):
    in_tree = place != "outside"
    sandbox.env["XDG_DATA_HOME"] = str(sandbox.home / "my data")
    profile = '[profiles.pairing]\nhint = "Think aloud."\n'
    profile += "worktree = true\n" if place == "worktree" else ""
    sandbox.user_config(profile + (LOW_LADDER if in_tree else ""))
    writing = [shell(f"mkdir -p docs/handoffs; printf %s '{NOTE}' > {PATH}"), say("Handed off.")]
    wired.model.script(*(writing if in_tree else [say(NOTE)]))
    with wired.interactive(["belay", "start", "--profile", "pairing", "handoff:"]) as terminal:
        terminal.wait_for("the handoff is written")
    [note] = sandbox.root.rglob(PATH if in_tree else "belay/projects/*/notes/*.md")
    folder = note.parents[2] if in_tree else sandbox.repo
    assert (folder != sandbox.repo) == (place == "worktree")

    named = PATH if in_tree else note
    read = {
        "claude": raw({"type": "tool_use", "name": "Read", "input": {"file_path": str(note)}}),
        "codex": shell(f"cat '{named}'"),
    }[wired.name]
    wired.model.script(read, shell('echo "in $PWD as $BELAY_PROFILE."'), say("Taken up."))
    with wired.interactive(["belay", "resume"]) as terminal:
        terminal.wait_for("Taken up.")

    first, after_reading, last = wired.model.requests[-3:]
    assert f"handoff in {named}" in first.newest
    assert "Think aloud." in first.text
    assert "Guard the null session." not in first.text
    assert "Guard the null session." in after_reading.newest
    assert f"in {folder} as pairing." in last.newest
    assert "no open handoff" in sandbox.belay("resume").stderr
