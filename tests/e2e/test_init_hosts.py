"""After `belay init` the real hosts call belay, and after `belay uninstall` they no longer do."""

import shutil

from rig import Claude, Codex, Host, Sandbox, say, shell

TURN_EVENTS = {"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"}


def counted_events(host: Host) -> set[str]:
    counters = host.sandbox.home / ".local/state/belay/counters" / host.name
    return {path.name for path in counters.glob("*")}


def test_the_host_calls_belay_until_it_is_uninstalled(host: Host, sandbox: Sandbox) -> None:
    program = sandbox.root / "Jo's tools/belay"
    program.parent.mkdir()
    shutil.copy(sandbox.bin / "belay", program)
    assert sandbox.run(program, "init").returncode == 0
    host.model.script(shell("true"), say("First."), say("Second."))
    result = host.headless("Begin")

    assert result.stdout.strip() == "First."
    assert counted_events(host) >= TURN_EVENTS | {"SessionEnd"}
    # Either host names the file when it warns about something in it.
    assert str(host.config_dir) not in result.stderr

    assert sandbox.belay("uninstall").returncode == 0
    shutil.rmtree(sandbox.home / ".local/state/belay")
    assert host.headless("Again").stdout.strip() == "Second."
    assert counted_events(host) == set()


def test_codex_trust_comes_from_its_review_and_survives_init(
    codex: Codex, sandbox: Sandbox
) -> None:
    # As PowerShell writes it. Codex rejects a file that starts with the mark.
    sandbox.write(codex.config_dir / "hooks.json", "\ufeff{}\r\n")
    assert "only after your review" in sandbox.belay("init").stdout
    codex.model.script(say("Unseen."), shell("true"), say("Seen."))
    sandbox.run("codex", "exec", "Begin")
    assert counted_events(codex) == set()

    with codex.interactive() as terminal:
        terminal.quit()
    assert "Codex is wired.\n" in sandbox.belay("init").stdout
    assert sandbox.run("codex", "exec", "Again").stdout.strip() == "Seen."
    assert counted_events(codex) >= TURN_EVENTS


def test_an_outdated_review_is_noticed(codex: Codex, sandbox: Sandbox) -> None:
    sandbox.belay("init")
    with codex.interactive() as terminal:
        terminal.quit()
    assert "review" not in sandbox.belay("status").stdout

    hooks = codex.config_dir / "hooks.json"
    hooks.write_text(hooks.read_text().replace("--host codex", "--host=codex"))

    assert "review it again" in sandbox.belay("status").stdout


def test_park_without_the_hook_tells_the_model_so(claude: Claude, sandbox: Sandbox) -> None:
    sandbox.belay("init")
    claude.model.script(say("Not saved."))
    claude.headless("/park a dark mode", env={"BELAY_OFF": "1"})

    assert "belay did not save this idea: a dark mode" in claude.model.requests[0].text


def test_an_accepted_window_keeps_claude_from_compacting(claude: Claude, sandbox: Sandbox) -> None:
    sandbox.belay("init", "--raise-compaction")
    claude.model.script(say("First.", context=500_000), say("Second."))
    claude.headless("Begin")

    assert claude.headless("Again", resume=True).stdout.strip() == "Second."
    assert "Stop" in counted_events(claude)
    assert "PreCompact" not in counted_events(claude)
