"""Both real hosts install the plugin from this repository."""

import json
import shutil

import pytest

from rig import OFF_TOPIC, PROFILES, say, shell
from rig.sandbox import CHECKOUT


@pytest.fixture
def plugged(host):
    sandbox = host.sandbox
    clone = sandbox.root / "clone"
    for folder in (".claude-plugin", "packaging"):
        shutil.copytree(CHECKOUT / folder, clone / folder)
    if host.name == "codex":
        config = host.config_dir / "config.toml"
        sandbox.write(config, sandbox.read(config).replace("plugins = false", "plugins = true"))
    install = "install" if host.name == "claude" else "add"
    for words in (("marketplace", "add", clone), (install, "belay@belay")):
        result = sandbox.run(host.name, "plugin", *words)
        assert result.returncode == 0, result.stderr
    return host


def runs_of(host):
    counters = host.sandbox.home / ".local/state/belay/counters"
    assert {folder.name for folder in counters.iterdir()} == {host.name, "rules"}
    return {
        path.name: json.loads(path.read_text())["data"]["counters"][0]["runs"]
        for path in (counters / host.name).iterdir()
    }


@pytest.mark.parametrize("with_init", [False, True])
def test_it_guards_a_session_and_nothing_fires_twice(plugged, sandbox, with_init):
    if with_init:
        sandbox.belay("init", "--host", plugged.name)
    plugged.model.script(shell("git push --force"), shell("true"), shell("true"), say("Done."))
    assert plugged.headless("Begin").stdout.strip() == "Done."

    assert plugged.model.requests[1].newest.count("force-push") == 1
    assert plugged.model.requests[-1].text.count("Memory across sessions") == 1
    runs = runs_of(plugged)
    assert [runs[event] for event in ("SessionStart", "UserPromptSubmit", "Stop")] == [1, 1, 1]
    assert (runs["PreToolUse"], runs["PostToolUse"]) == (3, 2)


def test_the_launcher_and_the_doctor_take_it_for_wiring(plugged, sandbox):
    sandbox.user_config(PROFILES)
    if plugged.name == "codex":
        assert "review" in sandbox.belay("start", "--dry-run", "--host", "codex", "bug").stderr
    with plugged.interactive(["belay", "start", "--host", plugged.name, "--profile", "fix"]) as tui:
        tui.submit(OFF_TOPIC)
        tui.wait_for("belay start --profile docs")
        tui.quit()

    launch = sandbox.belay("start", "--dry-run", "--host", plugged.name, "bug")
    assert "hooks" not in launch.stderr
    doctor = sandbox.belay("doctor")
    assert doctor.returncode == 0, doctor.stdout
