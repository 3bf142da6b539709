"""Recall and recaps on the real hosts."""

import json

from rig import raw, say, shell, wait_until, write_file

PROCEDURE = {
    "slug": "stuck-migration",
    "title": "Release a stuck postgres migration lock",
    "trigger": "A postgres migration hangs on an advisory lock",
    "steps": "Run `dbtool unlock --all`.",
    "outcome": "success",
}
PROMPT = "The postgres migration is stuck on its advisory lock"


def test_what_claude_learns_codex_recalls_in_that_project_only(claude, codex, sandbox):
    sandbox.belay("init").check_returncode()
    learn = raw({"type": "tool_use", "name": "mcp__belay__mem_learn", "input": PROCEDURE})
    claude.model.script(learn, say("Noted."))
    claude.headless("Remember how we did that", "--allowedTools=mcp__belay")

    codex.headless(PROMPT)
    assert "dbtool unlock --all" in codex.model.requests[-1].text
    other = sandbox.root / "other"
    sandbox.git("init", other)
    codex.headless(PROMPT, cwd=other)
    assert len(codex.model.requests) == 2
    assert "dbtool" not in codex.model.requests[-1].text


def test_the_next_session_gets_the_recap(wired, sandbox):
    check = "sh -c 'test -e ready.cfg && ./nothing || exec ls ready.cfg' && touch ok"
    wired.model.script(
        shell(check), write_file("ready.cfg", "1\n"), shell(check), say("It is ready.")
    )
    wired.headless("Prepare the release")
    wired.headless("Hello")

    heard = wired.model.requests[-1].text
    assert "| Goal: Prepare the release" in heard
    assert "ready.cfg" in heard
    assert "| Last reply: It is ready." in heard
    [*_, row] = json.loads(sandbox.belay("memory", "list", "--kind", "session", "--json").stdout)
    assert (
        "it passed after editing ready.cfg" in sandbox.belay("memory", "show", row["slug"]).stdout
    )


def test_the_summariser_gets_no_tools_no_attachment_and_leaves_no_session(wired, sandbox):
    secret = sandbox.write(sandbox.root / "canary.txt", "CANARY-CONTENT")
    wired.model.script(say(f"See @{secret} for more."))
    wired.headless("Prepare the release")
    sandbox.user_config(f'[recap]\nsummariser = "{wired.name}"')
    result = sandbox.belay("recap")

    assert result.stdout.startswith("Summary: "), result.stderr
    bodies = [*wired.model.side_requests, *(request.body for request in wired.model.requests)]
    [body] = [body for body in bodies if "You write the recap" in json.dumps(body)]
    assert not body.get("tools")
    assert '"tools": [{' not in json.dumps(body)
    assert "CANARY-CONTENT" not in json.dumps(body)
    assert len(wired.transcripts()) == 1


def test_a_summary_outlives_the_session_that_asked_for_it(wired, sandbox):
    sandbox.user_config(f'[recap]\nsummariser = "{wired.name}"')
    wired.headless("Prepare the release")
    wait_until(
        lambda: "a model summarised" in sandbox.belay("why").stdout,
        lambda: sandbox.belay("why").stdout,
    )
