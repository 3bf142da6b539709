import shlex

import pytest

from rig import OFF_TOPIC, PROFILES, HookSession


@pytest.fixture
def fixing(session):
    session.sandbox.user_config(PROFILES)
    session.env["BELAY_PROFILE"] = "fix"
    session.start()
    return session


def test_a_block_names_the_profile_the_command_and_both_prefixes(fixing):
    prompt = "Rewrite the README's intro; $(then) the changelog"
    reason = fixing.prompt(prompt).reason

    command = shlex.split(reason.splitlines()[1].removeprefix("Own session:"))
    assert command[:8] == shlex.split("belay start --profile docs --model sonnet --effort low")
    assert command[-2:] == ["--", prompt]
    assert "force:" in reason
    assert "park:" in reason


@pytest.mark.parametrize(
    "prompt",
    [
        "Why does the login crash on an empty password?",
        "Mention the readme when you are finished with it",
        "The readme and the changelog describe this login crash",
        "Was the outage fixed by the rollback last night?",
        "readme changelog",
        "/write the readme and the changelog",
        "<task-notification>the readme and the changelog are written</task-notification>",
        "force: " + OFF_TOPIC,
        "  Force:" + OFF_TOPIC,
        "Why is this?\n```\nupdate the readme and the changelog\n```",
        "What is `readme.changelog()` doing here, do you think?",
        '<pasted_content id="1">\nreadme, changelog\n</pasted_content id="1">\nWhat is all this?',
        "I get this:\nERROR cannot open readme\nERROR cannot open changelog\nAny idea why?",
        "Look at this:\n" + "the readme and the changelog\n" * 30 + "What went wrong there?",
    ],
)
def test_what_is_never_blocked(fixing, prompt):
    assert fixing.prompt(prompt).silent


def test_a_prompt_that_starts_with_a_path_is_no_slash_command(fixing):
    assert fixing.prompt("/docs/readme.md and the changelog need a rewrite").blocked


def test_an_open_profile_welcomes_everything(session):
    session.sandbox.user_config(PROFILES)
    session.env["BELAY_PROFILE"] = "plan"
    assert session.prompt(OFF_TOPIC).silent


def test_built_in_profiles_never_block(session):
    session.env["BELAY_PROFILE"] = "fix"
    assert session.prompt(OFF_TOPIC).silent


def test_sending_a_blocked_prompt_again_forces_only_that_topic(fixing):
    assert fixing.prompt(OFF_TOPIC).blocked
    assert fixing.prompt(OFF_TOPIC + "\n").silent
    assert fixing.prompt("Now the roadmap for the new architecture").blocked


def test_headless_runs_are_guarded_only_on_request(fixing):
    fixing.make_headless()
    assert fixing.prompt(OFF_TOPIC).silent
    fixing.sandbox.user_config(PROFILES + "[topic]\nheadless = true\n")
    assert fixing.prompt(OFF_TOPIC).blocked


def test_topic_changes_the_purpose(fixing):
    assert "docs" in fixing.prompt("topic: Docs").to_user
    assert fixing.prompt(OFF_TOPIC).silent
    assert fixing.prompt("Now for the login crash and that bug").blocked
    assert 'Did you mean "incident"' in fixing.prompt("topic: incidnet").reason


@pytest.mark.parametrize("source", ["startup", "clear"])
def test_a_session_without_a_launcher_takes_its_first_clear_prompt(session, source):
    session.sandbox.user_config(PROFILES)
    if source == "clear":
        session.env["BELAY_PROFILE"] = "fix"
    session.start(source)

    assert session.prompt("Have a look at the readme for me").silent
    answer = session.prompt(OFF_TOPIC)
    assert not answer.blocked
    assert '"docs"' in answer.to_user
    assert "\n" not in answer.to_user
    assert '"fix"' in session.prompt("Now for the login crash and that bug").to_user


def test_two_sessions_keep_their_own_purposes(fixing):
    other = HookSession(fixing.sandbox, fixing.host, fixing.env)
    other.prompt("topic: docs")
    assert fixing.prompt(OFF_TOPIC).blocked


def test_warn_mode_tells_and_off_is_silent(fixing):
    fixing.sandbox.user_config(PROFILES + '[topic]\nmode = "warn"\n')
    answer = fixing.prompt(OFF_TOPIC)
    assert not answer.blocked
    assert "docs" in answer.to_user
    fixing.sandbox.user_config(PROFILES + '[topic]\nmode = "off"\n')
    assert fixing.prompt(OFF_TOPIC).silent


def test_the_prefixes_can_be_changed(fixing):
    fixing.sandbox.user_config(PROFILES + '[topic]\nforce_prefix = "+"\npark_prefix = ">>"\n')
    assert "parked" in fixing.prompt(">> " + OFF_TOPIC).to_user
    assert ">>" in fixing.prompt("force: " + OFF_TOPIC).reason
    assert fixing.prompt("+" + OFF_TOPIC).silent


def test_pause_silences_until_unpause_and_is_refused_to_agents(fixing):
    sandbox = fixing.sandbox
    assert sandbox.belay("pause", env={"CLAUDECODE": "1"}).returncode == 1
    assert 'Did you mean "topic"' in sandbox.belay("pause", "topci").stderr
    sandbox.belay("pause", "brake")
    assert fixing.prompt(OFF_TOPIC).blocked
    sandbox.belay("pause")
    assert fixing.prompt(OFF_TOPIC + " now").silent
    sandbox.belay("unpause")
    assert fixing.prompt(OFF_TOPIC + " now").blocked


def test_profiles_match_shows_the_scores(sandbox):
    sandbox.user_config(PROFILES)
    best = sandbox.belay("profiles", "match", "[logins, crashing]").stdout.splitlines()[1]
    assert best.split(maxsplit=2) == ["fix", "2", "crash, login"]


def test_russian_loan_words_match_in_either_spelling(fixing):
    fixing.sandbox.user_config(PROFILES + '[profiles.perf]\nkeywords = ["кэш", "бекенд"]')

    assert fixing.prompt("Давай ускорим работу кеша на бэкенде").blocked
