"""The topic guard and the inbox on the real hosts."""

import pytest

from rig import OFF_TOPIC, PROFILES, say, shell


@pytest.fixture(autouse=True)
def config(sandbox):
    without_models = [line for line in PROFILES.splitlines() if not line.startswith("model")]
    sandbox.user_config("\n".join(without_models) + '\n[topic]\ninbox = "INBOX.md"\n')


def turn(terminal, prompt, shown):
    terminal.submit(prompt)
    terminal.wait_for(shown)
    terminal.wait_idle()


def test_drift_is_blocked_parked_and_forced(wired, sandbox):
    model = wired.model
    model.script(say("On the task."), say("Carrying on."), say("As you insist."))
    task = "The tutorial and the documentation are my task"
    start = ["belay", "start", "--host", wired.name, "--profile", "fix", task]
    with wired.interactive(start) as terminal:
        terminal.wait_for("On the task.")
        terminal.wait_idle()
        turn(terminal, OFF_TOPIC, "belay start --profile docs")
        assert len(model.requests) == 1
        terminal.clear_input()
        turn(terminal, "park: shorten the intro", "Carrying on.")
        assert OFF_TOPIC not in model.requests[-1].text
        turn(terminal, OFF_TOPIC, "As you insist.")

    first, parked, forced = model.requests
    assert "belay inbox add" in first.text
    assert "Do not act on it" in parked.newest
    assert OFF_TOPIC in forced.newest
    assert "[fix] shorten the intro (branch main)" in sandbox.read("INBOX.md")


def test_after_clear_the_purpose_comes_from_the_first_clear_prompt(wired):
    wired.model.script(say("First session."), say("Second session."), say("Not blocked."))
    with wired.interactive(env={"BELAY_PROFILE": "fix"}) as terminal:
        turn(terminal, "Why does the login crash?", "First session.")
        terminal.submit("/clear")
        terminal.wait_started()
        turn(terminal, OFF_TOPIC, "Second session.")
        terminal.wait_for('this session is for "docs"')
        turn(terminal, "Back to the login crash and that bug", "Not blocked.")
        terminal.wait_for('this looks like "fix"')

    assert len(wired.model.requests) == 3


def test_a_long_paste_is_not_the_topic(wired):
    wired.model.script(say("A log."))
    with wired.interactive(env={"BELAY_PROFILE": "fix"}) as terminal:
        terminal.paste("opening the readme and the changelog\n" * 60)
        turn(terminal, "What is this?", "A log.")

    assert "opening the readme" in wired.model.requests[0].newest


def test_a_headless_run_is_not_blocked_and_the_model_can_park(wired, sandbox):
    wired.model.script(shell("belay inbox add 'split the parser'"), say("Done."))
    wired.headless(OFF_TOPIC, env={"BELAY_PROFILE": "fix"})

    assert OFF_TOPIC in wired.model.requests[0].text
    assert "[fix] split the parser" in sandbox.read("INBOX.md")


def test_slash_park_sends_no_request(claude, sandbox):
    sandbox.belay("init")
    with claude.interactive() as terminal:
        turn(terminal, "/park shorten the intro", "parked in INBOX.md")
        assert terminal.input_text() == ""

    assert claude.model.requests == []
    assert "shorten the intro" in sandbox.read("INBOX.md")


def test_a_config_error_is_shown_to_the_user_and_the_work_goes_on(wired, sandbox):
    sandbox.user_config("[brake]\nhrad = 1\n")
    wired.model.script(say("Still here."))
    with wired.interactive() as terminal:
        turn(terminal, "Hello", "Still here.")
        terminal.wait_for("Did you mean `hard`?")

    assert "hrad" not in wired.model.requests[0].text
