"""When the topic guard lets a second topic into a session."""

import pytest

from rig import OFF_TOPIC, PROFILES

SAME_TOPIC = "Now add a tutorial to the documentation"
OTHER_TOPIC = "Draft a roadmap for the new architecture"


@pytest.fixture(autouse=True)
def config(sandbox):
    sandbox.user_config(PROFILES)


@pytest.mark.parametrize("forced", [OFF_TOPIC, "force: " + OFF_TOPIC, "force: the readme"])
def test_a_forced_topic_stays_accepted_until_the_purpose_changes(session, forced):
    session.env["BELAY_PROFILE"] = "fix"
    assert "topic: docs" in session.prompt(OFF_TOPIC).reason
    assert session.prompt(forced).silent

    assert session.prompt(SAME_TOPIC).silent
    assert session.prompt(OTHER_TOPIC).blocked
    session.prompt("topic: incident")
    assert session.prompt(SAME_TOPIC).blocked


def test_an_inferred_profile_warns_once_for_each_topic(session):
    assert '"fix"' in session.prompt("Why does the login crash?").to_user

    for prompt, name in ((OFF_TOPIC, "docs"), (OTHER_TOPIC, "plan")):
        answer = session.prompt(prompt)
        assert not answer.blocked
        assert f"topic: {name}" in answer.to_user
    assert session.prompt(SAME_TOPIC).silent
    session.prompt("topic: fix")
    assert session.prompt(SAME_TOPIC).blocked
