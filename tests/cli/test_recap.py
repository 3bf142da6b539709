import json

import pytest

from rig import HookSession, wait_until

FLAGS = "--safe-mode --tools --strict-mcp-config --no-session-persistence"
# Logs its call, fires a hook as the real host would, waits for leave, and answers.
STUB = """#!/bin/sh
root=$(dirname "$0")
[ "$1" = --help ] && exec cat "$root/help"
cat > "$root/input"
echo "off=$BELAY_OFF attachments=$CLAUDE_CODE_DISABLE_ATTACHMENTS $PWD $*" >> "$root/calls"
belay hook --host claude < "$root/payload"
for _ in $(seq 600); do [ -e "$root/hold" ] || break; sleep 0.05; done
. "$root/answer"
"""


def recaps(sandbox):
    rows = json.loads(sandbox.belay("memory", "list", "--kind", "session", "--json").stdout)
    shown = (sandbox.belay("memory", "show", "--json", row["slug"]).stdout for row in rows)
    return [json.loads(text)["body"] for text in shown]


def work(session, prompt="Fix the login crash"):
    session.record_turn(prompt, "Earlier reply.")
    return session


def test_a_recap_needs_no_model_and_holds_no_secret_and_none_of_our_text(session):
    session.record_turn(
        "Fix the login crash with API_TOKEN=hunter2",
        "Earlier reply.",
        ("grep -r nothing .", 1, ""),
        ("make test", 2, "cc: error: no such header\nmake: leaving"),
        ("apt-get install libfoo-dev", 0, ""),
        ("make test", 0, ""),
    )
    session.edited("login.c")
    session.stop(
        'belay: context at 300K.\n<belay-data note="x">\n| recalled\n</belay-data>\nFixed it.'
    )

    assert recaps(session.sandbox) == [
        "Goal: Fix the login crash with API_TOKEN=[redacted]\n"
        "Files changed: login.c\n"
        "- `make test` failed (cc: error: no such header); "
        "it passed after `apt-get install libfoo-dev`\n"
        "Last reply: Fixed it."
    ]


@pytest.mark.parametrize("ending", ["PreCompact", "SessionEnd", "belay recap"])
def test_stops_are_rate_limited_and_a_session_has_one_recap(session, ending):
    work(session).stop("First.")
    session.record_turn("Go on", "Second.")
    session.stop("Second.")
    assert "First." in recaps(session.sandbox)[0]

    if ending == "belay recap":
        assert "Second." in session.sandbox.belay("recap").stdout
    else:
        session.send(ending)
    [recap] = recaps(session.sandbox)
    assert "Second." in recap


def test_a_new_session_hears_of_those_that_share_its_profile_or_branch(session):
    sandbox, host = session.sandbox, session.host
    session.env["BELAY_PROFILE"] = "fix"
    work(session).stop()

    assert "| Goal: Fix the login crash" in HookSession(sandbox, host).start().to_model
    assert HookSession(sandbox, host, cwd=sandbox.bin).start().silent
    sandbox.git("checkout", "-b", "other")
    assert HookSession(sandbox, host).start().silent
    assert not HookSession(sandbox, host, session.env).start().silent


class Summariser:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.folder = sandbox.root / "stub"
        sandbox.write(self.folder / "claude", STUB).chmod(0o755)
        sandbox.env["BELAY_CLAUDE"] = str(self.folder / "claude")
        child = work(HookSession(sandbox, "claude"), "The summariser's own session")
        self.set("payload", json.dumps(child.payload("Stop")))
        self.set("help", FLAGS)
        self.set("answer", "echo The login is fixed.")
        self.set("calls", "")
        self.configure()

    def set(self, name, text):
        self.sandbox.write(self.folder / name, text)

    def configure(self, more=""):
        self.sandbox.user_config(f'[recap]\nsummariser = "claude"\n{more}')

    def calls(self):
        return (self.folder / "calls").read_text().splitlines()

    def wait_for_outcomes(self, count):
        def outcomes():
            entries = json.loads(self.sandbox.belay("why", "--json").stdout)
            return [entry["reason"] for entry in entries if entry["event"] == "summary"]

        wait_until(lambda: len(outcomes()) >= count, lambda: f"only {outcomes()}")
        return outcomes()


@pytest.fixture
def summariser(sandbox):
    return Summariser(sandbox)


def test_the_summariser_is_caged_and_cannot_start_another(summariser, session):
    work(session, "Fix it with API_TOKEN=hunter2").stop()
    summariser.wait_for_outcomes(1)

    [call] = summariser.calls()
    assert call.startswith("off=1 attachments=1 ")
    assert "--safe-mode --tools  --strict-mcp-config --no-session-persistence" in call
    assert str(session.sandbox.repo) not in call
    assert (
        (summariser.folder / "input")
        .read_text()
        .startswith("Text:\nUser: Fix it with API_TOKEN=[redacted]")
    )
    [recap] = recaps(session.sandbox)
    assert recap.startswith("Summary: The login is fixed.\nGoal:")


def test_only_the_users_own_config_can_switch_it_on(summariser, session):
    session.sandbox.user_config(f'allow = ["{session.sandbox.repo}"]')
    session.sandbox.write(".belay.toml", '[recap]\nsummariser = "claude"')
    work(session).prompt("Go")
    assert session.sandbox.belay("recap").returncode == 0
    assert summariser.calls() == []


def test_a_host_without_the_flags_is_not_asked(summariser, session):
    summariser.set("help", FLAGS.replace("--tools", "--allowed-tools"))
    work(session).stop()
    assert "lacks --tools" in summariser.wait_for_outcomes(1)[0]
    assert summariser.calls() == []


@pytest.mark.parametrize(
    "answer",
    [
        "echo Half a summary; exit 1",
        """echo '{"is_error": true, "result": "Bad luck"}'""",
        "echo You have hit your usage limit.",
        "true",
    ],
)
def test_an_error_is_never_stored_and_the_earlier_summary_stays(summariser, session, answer):
    work(session).stop()
    summariser.wait_for_outcomes(1)
    summariser.set("answer", answer)
    work(session).send("SessionEnd")

    assert summariser.wait_for_outcomes(2)[0].startswith("no summary")
    assert recaps(session.sandbox)[0].startswith("Summary: The login is fixed.")


def test_the_rate_limit_is_stamped_on_the_attempt(summariser, session):
    summariser.set("answer", "exit 1")
    work(session).send("PreCompact")
    summariser.wait_for_outcomes(1)
    work(session).send("PreCompact")
    assert "less than 600 s ago" in session.sandbox.belay("status").stdout
    assert len(summariser.calls()) == 1


def test_the_daily_cap_holds_over_all_sessions(summariser, session):
    summariser.configure("daily_cap = 1")
    work(session).stop()
    summariser.wait_for_outcomes(1)
    work(HookSession(session.sandbox, session.host)).prompt("Go")
    assert "cap of 1" in session.sandbox.belay("recap").stderr
    assert len(summariser.calls()) == 1


def test_the_hook_does_not_wait_one_runs_at_a_time_and_a_slow_one_overwrites_nothing(
    summariser, session
):
    summariser.set("hold", "")
    work(session).send("SessionEnd")
    wait_until(summariser.calls, lambda: "no call")
    session.record_turn("Go on", "A later reply.")
    session.send("PreCompact")
    work(HookSession(session.sandbox, session.host)).stop()
    assert "another summary is under way" in summariser.wait_for_outcomes(1)[0]

    (summariser.folder / "hold").unlink()
    summariser.wait_for_outcomes(2)
    assert len(summariser.calls()) == 1
    assert any(recap.endswith("A later reply.") for recap in recaps(session.sandbox))


def test_a_providers_token_never_goes_on_a_command_line(sandbox):
    sandbox.user_config('[recap]\nsummariser = "codex"')
    provider = 'model_provider = "own"\n[model_providers.own]\nexperimental_bearer_token = "x"\n'
    sandbox.write(sandbox.home / ".codex/config.toml", provider)
    models = json.dumps({"models": [{"slug": "m"}]})
    flags = "--ephemeral --ignore-user-config --ignore-rules --disable"
    stub = f"#!/bin/sh\n[ $1 = debug ] && echo '{models}' || echo ' {flags} '\n"
    sandbox.write(sandbox.bin / "codex", stub).chmod(0o755)
    work(HookSession(sandbox, "claude")).prompt("Go on")
    assert "may hold a secret" in sandbox.belay("recap").stderr
