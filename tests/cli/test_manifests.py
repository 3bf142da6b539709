import json
import re

from rig import HookSession
from rig.sandbox import CHECKOUT

PLUGIN = CHECKOUT / "packaging/plugin"


def read(path):
    return json.loads(path.read_text())


def test_every_manifest_has_the_programs_version(sandbox):
    version = sandbox.belay("--version").stdout.split()[1]
    server = read(CHECKOUT / "server.json")
    assert {
        read(PLUGIN / ".claude-plugin/plugin.json")["version"],
        server["version"],
        server["packages"][0]["identifier"].partition(":")[2],
        re.search(r"^## (\S+)", (CHECKOUT / "CHANGELOG.md").read_text(), re.MULTILINE)[1],
    } == {version}
    assert f'server.name="{server["name"]}"' in (CHECKOUT / "Dockerfile").read_text()


def test_the_plugin_has_the_events_and_time_limits_of_init(sandbox):
    def limits(path):
        return {
            event: group["hooks"][0]["timeout"] for event, [group] in read(path)["hooks"].items()
        }

    for host in ("claude", "codex"):
        sandbox.belay("init", "--host", host)
    wired = limits(sandbox.home / ".claude/settings.json") | limits(
        sandbox.home / ".codex/hooks.json"
    )
    assert limits(PLUGIN / "hooks/hooks.json") == wired


def test_of_twin_calls_exactly_one_judges_whichever_side_runs(sandbox):
    session = HookSession(sandbox, "claude")
    call = {"tool_name": "Bash", "tool_input": {"command": "git push --force"}}
    payload = json.dumps(session.payload("PreToolUse", **call))

    def denies(*flags):
        return "deny" in sandbox.belay("hook", *flags, input=payload).stdout

    plugin, wired = ["--plugin"], ["--host", "claude"]
    assert [denies(*side) for side in (plugin, wired, wired, plugin)] == [True, False, True, False]
    assert [denies(*plugin) for _ in range(3)] == [True] * 3
