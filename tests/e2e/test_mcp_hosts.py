"""The real hosts reach the memory's tools after `belay init`, and load an exported skill."""

import json

from rig import Claude, Codex, Host, Sandbox, raw, say
from rig.memory_client import Memory


def call_tool(host: Host, tool: str, env: dict[str, str], **arguments: str) -> str:
    """What the model gets back."""
    name = f"mcp__belay__{tool}"
    if host.name == "claude":
        flags = ["--allowedTools=mcp__belay"]
        call = raw({"type": "tool_use", "name": name, "input": arguments})
    else:
        # Otherwise a slow start would miss the scripted call.
        flags = ["-c", "mcp_servers.belay.required=true"]
        script = f"text(await tools.{name}({json.dumps(arguments)}));"
        call = raw({"type": "custom_tool_call", "name": "exec", "input": script})
    host.model.script(call, say("Done."))
    result = host.headless("Begin", *flags, env=env)
    assert result.stdout.strip() == "Done.", result.stderr
    return host.model.requests[-1].newest


def test_each_host_reads_what_the_other_wrote(
    claude: Claude, codex: Codex, sandbox: Sandbox
) -> None:
    env = {"BELAY_HOME": str(sandbox.root / "moved")}
    assert sandbox.belay("init", env=env).returncode == 0
    procedure = {"trigger": "tests hang", "steps": "make db-reset", "outcome": "success"}

    assert "Saved" in call_tool(claude, "mem_learn", env, slug="reset", title="Reset", **procedure)
    assert "make db-reset" in call_tool(codex, "mem_recall", env, query="tests hang")
    assert "Updated" in call_tool(
        codex, "mem_update", env, slug="reset", body="seed it", reason="new"
    )
    assert "seed it" in call_tool(claude, "mem_get", env, slug="reset")


def test_the_host_loads_an_exported_skill(host: Host, memory: Memory) -> None:
    memory.run("add", 'Reseed: the "ledger"', "--steps", "make reseed")
    folder = {"claude": ".claude/skills", "codex": ".agents/skills"}[host.name]
    memory.run("export", "--skill", "reseed-the-ledger", folder)
    host.model.script(say("Done."))
    host.headless("Begin")

    assert "reseed-the-ledger" in host.model.requests[0].text
